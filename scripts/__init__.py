"""Programs that build and measure the models. They aren't in the wheel."""
