package io.afterimage.internal.source;

import io.afterimage.model.FieldType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** A workbook keeps binary numbers, and shows 15 digits of them: 0.1 + 0.2 is 0.3. */
final class WorkbookNumbers {
  private static final MathContext SHOWN = new MathContext(FieldRule.DOUBLE_DIGITS);

  /** A difference such as 1234.56 - 1234.55 is wrong well within the digits that are shown. */
  private static final int NOISE_PLACES = 6;

  private WorkbookNumbers() {}

  /** Whether it has so many digits that its last may be the noise of binary arithmetic. */
  static boolean isUnrounded(BigDecimal stored) {
    return stored.precision() >= SHOWN.getPrecision() - 1 || hasLostDigits(stored);
  }

  static String shown(String cell) {
    return plain(new BigDecimal(cell).round(SHOWN));
  }

  /** The number that an {@link CellKind#UNROUNDED} cell means to a field. */
  static String meant(String cell, FieldType type) {
    if (type.kind() == FieldType.Kind.DOUBLE) {
      return cell;
    }
    BigDecimal stored = new BigDecimal(cell);
    if (hasLostDigits(stored)) {
      throw new Misfit(
          Misfit.shown(cell) + " has lost its last digits, as a workbook keeps only 15",
          "Format the column as text, and enter the value again");
    }
    BigDecimal shown = stored.round(SHOWN);
    if (type.isExactNumber() && shown.scale() > type.scale()) {
      BigDecimal held = shown.setScale(type.scale(), RoundingMode.HALF_UP);
      BigDecimal noise = held.ulp().movePointLeft(NOISE_PLACES);
      return plain(held.subtract(shown).abs().compareTo(noise) < 0 ? held : shown);
    }
    return plain(shown);
  }

  static String plain(BigDecimal number) {
    return number.stripTrailingZeros().toPlainString();
  }

  private static boolean hasLostDigits(BigDecimal stored) {
    return stored.precision() - stored.scale() > SHOWN.getPrecision();
  }
}
