// Files for the user to keep.
import { element } from "./dom.js";

// Some spreadsheet programs also take the full-width forms of these signs.
const FORMULA = /^[\s\0]*[-=+@\uff0d\uff1d\uff0b\uff20]/;
const BYTE_ORDER_MARK = "\ufeff"; // without it, Excel doesn't read UTF-8

export function saveFile(name, blob) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function saveJson(name, value) {
  saveFile(name, new Blob([JSON.stringify(value, null, 2)], { type: "application/json" }));
}

export function saveTable(name, columns, records) {
  const rows = [columns, ...records.map((record) => columns.map((column) => record[column]))];
  const lines = rows.map((row) => `${row.map(cell).join(",")}\r\n`);
  saveFile(name, new Blob([BYTE_ORDER_MARK, ...lines], { type: "text/csv" }));
}

// An apostrophe keeps a spreadsheet from running text as a formula.
function cell(value) {
  if (typeof value === "number") return String(Number(value.toFixed(4)));
  const text = String(value || "");
  return text && `"${FORMULA.test(text) ? "'" : ""}${text.replaceAll('"', '""')}"`;
}
