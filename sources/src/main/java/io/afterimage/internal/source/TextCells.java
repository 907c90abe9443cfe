package io.afterimage.internal.source;

/** The formats that are text in some encoding. */
abstract class TextCells extends CellFile {
  private final TextFile text;

  TextCells(TextFile text) {
    this.text = text;
  }

  final TextFile text() {
    return text;
  }

  @Override
  final InputFile file() {
    return text.file();
  }

  @Override
  final void checkBytes(String cell, String place) {
    text.checkBytes(cell, place);
  }
}
