"""What the page makes of the server's frames, without a browser."""

from door.term.strokes import STRIDE


class PageModel:
    def __init__(self):
        self.frames, self.cells, self.tiles, self.state = [], {}, {}, {}
        self.last_words = None

    def take(self, frame):
        self.frames.append(frame)
        for _, offset, text in frame.get("text", ()):
            if text == "\f":
                self.cells, self.tiles = {}, {}
            elif text == "\v":
                self.cells |= dict.fromkeys(range(offset, offset - offset % STRIDE + 250), " ")
            else:
                self.cells |= enumerate(text, offset)
        for tile, cells in frame.get("tiles", ()):
            self.tiles |= dict.fromkeys(cells, tile)
        self.state = frame.get("state", self.state)
        self.last_words = frame.get("end", self.last_words)

    @property
    def text(self):
        cols, rows = self.state.get("size", (0, 0))
        lines = (
            [self.cells.get(row * STRIDE + col, " ") for col in range(cols)] for row in range(rows)
        )
        return "\n".join(map("".join, lines))

    def shows(self, words):
        return words in " ".join(self.text.split())
