package io.afterimage.internal.source;

import com.ctc.wstx.stax.WstxOutputFactory;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import javax.xml.stream.XMLStreamWriter;

/**
 * Copies a workbook into the form that its reader knows. That reader takes neither the strict
 * format nor cells with ISO dates, and holds each cell against all the array formulas above it.
 */
final class Repacking {
  private static final String LINKS =
      "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  private static final List<String> SIGNS =
      List.of(
          " t=\"array\"",
          " t='array'",
          " t=\"d\"",
          " t='d'",
          "purl.oclc.org/ooxml/officeDocument/relationships");
  private static final int BLOCK = 1 << 16;
  private static final int OVERLAP = 64;

  private Repacking() {}

  /** Reads a part to its end, and says whether it may need the copying. */
  static boolean isNeeded(InputStream part) throws IOException {
    byte[] block = new byte[OVERLAP + BLOCK];
    boolean found = false;
    for (int read = BLOCK; read == BLOCK; ) {
      System.arraycopy(block, BLOCK, block, 0, OVERLAP);
      read = part.readNBytes(block, OVERLAP, BLOCK);
      String text = new String(block, 0, OVERLAP + read, StandardCharsets.ISO_8859_1);
      found = found || SIGNS.stream().anyMatch(text::contains);
    }
    return found;
  }

  /** Rewrites the parts of these names, and keeps the others. */
  static void copy(ZipFile archive, Set<String> parts, Path copy)
      throws IOException, XMLStreamException {
    try (ZipOutputStream zip =
        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(copy), BLOCK))) {
      zip.setLevel(Deflater.BEST_SPEED);
      for (ZipEntry part : Collections.list(archive.entries())) {
        zip.putNextEntry(new ZipEntry(part.getName()));
        try (InputStream bytes = archive.getInputStream(part)) {
          if (parts.contains(part.getName())) {
            rewrite(bytes, zip);
          } else {
            bytes.transferTo(zip);
          }
        }
      }
    }
  }

  /** Writes local names, as the reader asks for no namespace but that of a sheet's link. */
  private static void rewrite(InputStream from, OutputStream to) throws XMLStreamException {
    XMLStreamReader in = XmlTree.XML.createXMLStreamReader(from);
    XMLStreamWriter out = new WstxOutputFactory().createXMLStreamWriter(to, "UTF-8");
    boolean dated = false;
    while (in.hasNext()) {
      switch (in.next()) {
        case XMLStreamConstants.START_ELEMENT -> {
          String name = in.getLocalName();
          dated = name.equals("c") ? "d".equals(in.getAttributeValue(null, "t")) : dated;
          out.writeStartElement(name);
          writeAttributes(in, out);
          if (dated && name.equals("v")) {
            out.writeCharacters(WorkbookTimes.ofIso(in.getElementText()));
            out.writeEndElement();
          }
        }
        case XMLStreamConstants.END_ELEMENT -> out.writeEndElement();
        case XMLStreamConstants.CHARACTERS, XMLStreamConstants.CDATA ->
            out.writeCharacters(in.getText());
        default -> {}
      }
    }
    out.close();
  }

  private static void writeAttributes(XMLStreamReader in, XMLStreamWriter out)
      throws XMLStreamException {
    for (int i = 0; i < in.getAttributeCount(); i++) {
      String name = in.getAttributeLocalName(i);
      String value = in.getAttributeValue(i);
      if (Objects.toString(in.getAttributeNamespace(i), "").isEmpty()) {
        out.writeAttribute(name, name.equals("t") ? plainType(value) : value);
      } else if (name.equals("id") && in.getLocalName().equals("sheet")) {
        out.writeNamespace("r", LINKS);
        out.writeAttribute("r", LINKS, name, value);
      }
    }
  }

  private static String plainType(String type) {
    return switch (type) {
      case "array" -> "normal";
      case "d" -> "str";
      default -> type;
    };
  }
}
