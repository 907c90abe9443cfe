package io.afterimage.internal.source;

import static io.afterimage.internal.source.Samples.file;

import io.afterimage.store.FileInput;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A workbook from the XML of its cells, so that a test can say what no writer would. */
final class Book {
  /** The formats of the styles 1 to 9. */
  private static final String STYLES =
      """
      <styleSheet><numFmts><numFmt numFmtId="164" formatCode="[$-407]dd\\.mm\\.yyyy\\ hh:mm"/>
      <numFmt numFmtId="165" formatCode="00000"/><numFmt numFmtId="167" formatCode="0.00 USD"/>
      <numFmt numFmtId="166" formatCode="#,##0.00\\ &quot;days&quot;;[Red]\\-0.00"/>
      <numFmt numFmtId="168" formatCode="hh:mm:ss.000"/></numFmts>
      <cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="164"/><xf numFmtId="165"/>
      <xf numFmtId="166"/><xf numFmtId="20"/><xf numFmtId="46"/><xf numFmtId="31"/>
      <xf numFmtId="167"/><xf numFmtId="168"/></cellXfs></styleSheet>
      """;

  private final Map<String, String> parts = new LinkedHashMap<>(Map.of("xl/styles.xml", STYLES));
  private final StringBuilder sheets = new StringBuilder();
  private final StringBuilder links = new StringBuilder();
  private String settings = "";
  private String relations = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

  /** Inline text cells. */
  static String texts(String... texts) {
    return String.join(
        "",
        Arrays.stream(texts)
            .map(text -> "<c t='inlineStr'><is><t>" + text + "</t></is></c>")
            .toList());
  }

  Book settings(String xml) {
    settings = xml;
    return this;
  }

  Book strict() {
    relations = "http://purl.oclc.org/ooxml/officeDocument/relationships";
    return this;
  }

  Book unstyled() {
    parts.remove("xl/styles.xml");
    return this;
  }

  /** Adds a sheet, which is hidden if it is called so. */
  Book sheet(String name, String... rows) {
    String id = "s" + parts.size();
    sheets.append(
        "<sheet name='%s' state='%s' r:id='%s'/>"
            .formatted(name, name.equals("hidden") ? name : "visible", id));
    links.append("<Relationship Id='%s' Target='%s.xml'/>".formatted(id, id));
    parts.put(
        "xl/" + id + ".xml",
        "<worksheet><sheetData><row>"
            + String.join("</row><row>", rows)
            + "</row></sheetData></worksheet>");
    return this;
  }

  FileInput in(Path dir) {
    parts.put(
        "[Content_Types].xml",
        "<Types><Override PartName='/xl/styles.xml' ContentType='application/vnd.openxmlformats-officedocument.spreadsheetml.styles+xml'/></Types>");
    parts.put("xl/_rels/workbook.xml.rels", "<Relationships>" + links + "</Relationships>");
    parts.put(
        "xl/workbook.xml",
        "<workbook xmlns='urn:main' xmlns:r='"
            + relations
            + "'>"
            + settings
            + "<sheets>"
            + sheets
            + "</sheets></workbook>");
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, String> part : parts.entrySet()) {
        zip.putNextEntry(new ZipEntry(part.getKey()));
        zip.write(part.getValue().getBytes(StandardCharsets.UTF_8));
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    return file(dir, "in.xlsx", bytes.toByteArray());
  }
}
