// A table's rows, some at a time.
import { button, element, fill } from "./dom.js";
import { counted } from "./wording.js";

const FIRST = 15;
const MORE = 200;

export class Pages {
  constructor(row, afterDrawing = () => {}) {
    Object.assign(this, { row, afterDrawing, most: FIRST });
    this.body = element("tbody");
    this.footer = element("p", { class: "hint footer" });
  }

  show(items) {
    const left = items.length - this.most;
    const more = () => {
      const next = this.most;
      this.most += MORE;
      this.show(items);
      this.body.rows[next].querySelector("a, button").focus();
    };
    fill(this.body, items.slice(0, this.most).map(this.row));
    fill(
      this.footer,
      !items.length && "Nothing matches.",
      left > 0 && [
        `${counted(left, "row")} not shown. `,
        button(`Show ${Math.min(left, MORE)} more`, more),
      ],
    );
    this.afterDrawing();
  }
}
