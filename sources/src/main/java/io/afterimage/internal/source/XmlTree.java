package io.afterimage.internal.source;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.exc.WstxEOFException;
import com.ctc.wstx.stax.WstxInputFactory;
import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.store.FileInput;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import javax.xml.XMLConstants;
import javax.xml.namespace.QName;
import javax.xml.stream.Location;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.codehaus.stax2.XMLInputFactory2;

/** XML by its local names. A DTD is passed over, so no entity is fetched or expanded. */
final class XmlTree extends Tree {
  static final XMLInputFactory XML = factory();
  private static final QName SPACE = new QName(XMLConstants.XML_NS_URI, "space");

  private final XMLStreamReader reader;

  /** What each element around the open one has had as text so far. */
  private final Deque<String> outerTexts = new ArrayDeque<>();

  private final StringBuilder characters = new StringBuilder();
  private boolean leaf;
  private boolean closing;
  private int attribute;
  private int attributes;
  private String name = "";
  private String value = "";

  private XmlTree(TextFile text) {
    super(text);
    try {
      this.reader = XML.createXMLStreamReader(pass.decoded());
    } catch (XMLStreamException failure) {
      pass.close();
      throw refusal(text, failure, 1);
    }
  }

  static CellFile file(TextFile text, FileInput input, Wanted wanted) {
    TextFile declared = asDeclared(text);
    return new TreeFile(
        declared,
        new TreeFile.Syntax(() -> new XmlTree(declared), true, list -> false),
        input.records(),
        wanted);
  }

  /** A byte-order mark and an encoding other than the default outrank the declaration. */
  private static TextFile asDeclared(TextFile text) {
    if (text.markBytes() > 0 || !text.charset().equals(StandardCharsets.UTF_8)) {
      return text;
    }
    String declared;
    try (XmlTree start = new XmlTree(text)) {
      declared = start.reader.getCharacterEncodingScheme();
    }
    // Had it been true, a declaration of UTF-16 could not have been read just now.
    if (declared == null || declared.regionMatches(true, 0, "utf-16", 0, 6)) {
      return text;
    }
    try {
      return new TextFile(text.file(), Charset.forName(declared), 0);
    } catch (IllegalArgumentException unknown) {
      throw text.file()
          .refusal(
              "it declares the unknown encoding " + Misfit.quoted(declared),
              "Name its encoding, such as --encoding windows-1252");
    }
  }

  @Override
  Step next() {
    while (attribute < attributes) {
      int at = attribute++;
      if (!describesValue(reader.getAttributeName(at))) {
        name = reader.getAttributeLocalName(at);
        value = reader.getAttributeValue(at);
        return Step.VALUE;
      }
    }
    if (closing) {
      closing = false;
      return Step.CLOSE;
    }
    try {
      return nextTag();
    } catch (XMLStreamException failure) {
      throw refusal(text, failure, line());
    }
  }

  /** Such as xsi:nil, xsi:type and xml:space, which are no values themselves. */
  private static boolean describesValue(QName attribute) {
    return attribute.getNamespaceURI().equals(XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI)
        || attribute.equals(SPACE);
  }

  private Step nextTag() throws XMLStreamException {
    while (true) {
      switch (reader.next()) {
        case XMLStreamConstants.START_ELEMENT -> {
          outerTexts.push(takeText(false));
          leaf = true;
          name = reader.getLocalName();
          attribute = 0;
          attributes = reader.getAttributeCount();
          return Step.OPEN;
        }
        case XMLStreamConstants.END_ELEMENT -> {
          value = takeText(leaf);
          leaf = false;
          characters.append(outerTexts.pop());
          closing = !value.isEmpty();
          return closing ? Step.TEXT : Step.CLOSE;
        }
        case XMLStreamConstants.CHARACTERS, XMLStreamConstants.CDATA -> {
          // What is longer is refused by any field, and by then need not be whole.
          if (characters.length() <= TextFile.CELL_CHARACTERS) {
            characters.append(
                reader.getTextCharacters(), reader.getTextStart(), reader.getTextLength());
          }
        }
        case XMLStreamConstants.END_DOCUMENT -> {
          return Step.END;
        }
        default -> {}
      }
    }
  }

  /** White space between elements, and around text on lines of its own, is indentation. */
  private String takeText(boolean ofLeaf) {
    int length = characters.length();
    int start = 0;
    while (start < length && characters.charAt(start) <= ' ') {
      start++;
    }
    String taken = start == length && !ofLeaf ? "" : characters.toString();
    characters.setLength(0);
    boolean indented =
        start > 0 && taken.startsWith("\n") && taken.substring(taken.lastIndexOf('\n')).isBlank();
    return indented ? taken.strip() : taken;
  }

  @Override
  String name() {
    return name;
  }

  @Override
  String text() {
    return value;
  }

  @Override
  long line() {
    return reader.getLocation().getLineNumber();
  }

  private static RefusedException refusal(TextFile text, XMLStreamException failure, long line) {
    if (failure.getCause() instanceof IOException unreadable) {
      return text.file().unreadable(unreadable);
    }
    String complaint = String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
    Misfit misfit;
    if (failure instanceof WstxEOFException || complaint.contains("Unexpected EOF")) {
      misfit =
          new Misfit("the XML ends too early, so the file seems cut off", "Get the whole file");
    } else if (complaint.startsWith("Undeclared general entity")) {
      misfit =
          new Misfit(
              "the entity " + Misfit.shown(complaint.replaceFirst("[^\"]*", "")) + " is not read",
              "Write the text itself, or a number such as &#160;");
    } else {
      misfit =
          new Misfit(
              "this cannot be read as XML: " + Misfit.shown(complaint.replaceFirst("\\.$", "")),
              "Correct it, or name the file's format with --input-format");
    }
    Location at = failure.getLocation();
    return misfit.at(text.place(at == null ? line : at.getLineNumber()), ErrorCode.BAD_FILE);
  }

  private static XMLInputFactory factory() {
    XMLInputFactory factory = new WstxInputFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
    factory.setProperty(WstxInputProperties.P_MAX_ATTRIBUTE_SIZE, TextFile.CELL_CHARACTERS);
    factory.setProperty(WstxInputProperties.P_MAX_TEXT_LENGTH, TextFile.CELL_CHARACTERS);
    return factory;
  }
}
