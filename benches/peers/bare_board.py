"""A bare numbered board of 63 squares, drawn with protograf."""

from protograf import Create, Rectangle, Save, Text

COLUMNS: int = 11
ROWS: int = 7
WIDTH: float = 16 / COLUMNS
HEIGHT: float = 10 / ROWS
NAMES: dict[int, str] = {6: "Bridge", 19: "Inn", 31: "Well", 42: "Maze", 52: "Prison", 58: "Death", 63: "Home"}
NAMES |= dict.fromkeys((5, 9, 14, 18, 23, 27, 32, 36, 41, 45, 50, 54, 59), "Goose")


def draw() -> None:
    Create(filename="goose.pdf", paper="Ledger-l", units="in", margin=0.5)
    column, row, across, down = 0, ROWS - 1, 1, 0
    seen: set[tuple[int, int]] = set()
    for number in range(1, 64):
        seen.add((column, row))
        x, y = column * WIDTH, row * HEIGHT
        fill = "gold" if number in NAMES else "white"
        Rectangle(x=x, y=y, width=WIDTH, height=HEIGHT, label=str(number), label_size=28, fill=fill)
        if number in NAMES:
            Text(NAMES[number], x=x + 0.5 * WIDTH, y=y + 0.85 * HEIGHT, font_size=12)
        if not (0 <= column + across < COLUMNS and 0 <= row + down < ROWS) or (column + across, row + down) in seen:
            across, down = down, -across
        column, row = column + across, row + down
    Save()


draw()
