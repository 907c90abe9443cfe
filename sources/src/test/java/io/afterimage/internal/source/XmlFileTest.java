package io.afterimage.internal.source;

import static io.afterimage.internal.source.Samples.file;
import static io.afterimage.internal.source.Samples.records;
import static io.afterimage.internal.source.Samples.refusal;
import static io.afterimage.internal.source.Samples.store;
import static org.assertj.core.api.Assertions.assertThat;

import io.afterimage.model.StoreDefinition;
import io.afterimage.store.FileInput;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class XmlFileTest {
  private static final StoreDefinition BILLS =
      store(
          "key id integer",
          "plain name text",
          "figure price decimal(9,2)",
          "plain price_unit text");
  private static final String BILL =
      "<bill id='1'><name>Zoë &amp; Co</name><price unit='EUR'>1.5</price></bill>";

  @TempDir Path dir;

  private FileInput xml(String text) {
    return file(dir, "in.xml", text);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<bills>" + BILL + "<bill id='2'/></bills>",
        "\ufeff<?xml version='1.0' encoding='utf-16'?><b><r id='1' name='Zo&#235; &amp; Co' price='1,50' price_unit='EUR'/><r id='2'/></b>",
        "<?xml version='1.0' encoding='utf-16'?><!DOCTYPE bills SYSTEM 'absent.dtd'><bills>"
            + BILL
            + "<bill><id>2</id><name/></bill></bills>",
        "<e:m xmlns:e='urn:e' xmlns='urn:b' xmlns:i='http://www.w3.org/2001/XMLSchema-instance'><head><from>x</from></head><e:body>"
            + BILL
            + "<bill id='2'><price i:nil='true'/></bill></e:body></e:m>",
        "<b>\r\n <r>\r\n  <ID>1</ID>\r\n  <Name>\r\n   <![CDATA[Zoë &]]><!-- c --> Co\r\n  </Name>\r\n  <Price>1.50</Price><PriceUnit xml:space='preserve'>EUR</PriceUnit></r><r><ID>2</ID></r></b>"
      })
  void attributesAndElementsReadAlike(String text) {
    assertThat(records(xml(text), BILLS))
        .containsExactly("[1, Zoë & Co, EUR, 1.50]", "[2, null, null, null]");
  }

  @Test
  void aFileMayHoldOneRecordOrNone() {
    assertThat(records(xml("<bills>" + BILL + "</bills>"), BILLS)).hasSize(1);
    assertThat(records(xml(BILL), BILLS)).hasSize(1);
    assertThat(records(xml("<bills count='0'>\n</bills>"), BILLS)).isEmpty();
    FileInput wrapped = xml("<reply day='1'><bills/></reply>");
    assertThat(records(wrapped, BILLS)).isEmpty();
    assertThat(records(wrapped.records("bill"), BILLS)).isEmpty();
    FileInput headed = xml("<reply><from>x</from><bills/></reply>");
    assertThat(records(headed.records("bills/bill"), BILLS)).isEmpty();
    assertThat(refusal(headed.records("from/bill"), BILLS)).contains("nothing at");
    assertThat(refusal(xml("<bills>" + BILL + "</bills>").records("bills/bil"), BILLS))
        .contains("nothing at");
    assertThat(records(xml("<bills/>").records("bill"), BILLS)).isEmpty();
  }

  @Test
  void theDeclaredEncodingCountsAndBadBytesAreRefused() {
    String declaration = "<?xml version='1.0' encoding='ISO-8859-1'?>";

    assertThat(
            records(
                file(dir, "in.xml", (declaration + BILL).getBytes(StandardCharsets.ISO_8859_1)),
                BILLS))
        .containsExactly("[1, Zoë & Co, EUR, 1.50]");
    assertThat(refusal(file(dir, "in.xml", BILL.getBytes(StandardCharsets.ISO_8859_1)), BILLS))
        .contains("field name", "bytes that are not UTF-8");
  }

  @Test
  void noEntityIsFetchedOrExpanded() throws IOException {
    Path other = Files.writeString(dir.resolve("other.txt"), "private words");
    String use = "<bill id='1'><name>&e;</name></bill>";

    for (String entity : List.of("SYSTEM '" + other.toUri() + "'", "'&e;&e;&e;'")) {
      assertThat(refusal(xml("<!DOCTYPE bill [<!ENTITY e " + entity + ">]>" + use), BILLS))
          .contains("the entity \"e\" is not read")
          .doesNotContain("private words");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          <b>~<r id='1'/>~<r id='x'/>~</b>                          | line 3, field id: 'x' is not a number
          <b><r id='1'><name>a</name><name>b</name></r></b>         | field name: the record has more than one value
          <b><new id='1' name='a'/><gone id='2'/><gone id='3'/></b> | each of 'b/new', 'b/gone'
          <b><r id='1' name='a'/><r id='3'/><gone id='2'/></b>      | each of 'b/r', 'b/gone'
          <b><r recordmode='D'><v id='1' name='a'/></r></b>         | each of 'b/r', 'b/r/v'
          <b>~<r id='1'/>~<r id='2'>                                | line 3: the XML ends too early
          <b>~<r id='1'></b>                                        | line 2: this cannot be read as XML
          """)
  void aFaultIsRefusedWithItsPlaceAndCause(String text, String cause) {
    assertThat(refusal(xml(text.replace('~', '\n')), BILLS)).startsWith("in.xml").contains(cause);
  }

  @Test
  void withNoStoreTheRepeatedElementIsTheRecord() {
    FileInput input = xml("<m><head><from>x</from></head><body>" + BILL + BILL + "</body></m>");

    assertThat(CellFile.open(input.files().get(0), input).headings())
        .containsExactly("id", "name", "price", "price.unit");
  }
}
