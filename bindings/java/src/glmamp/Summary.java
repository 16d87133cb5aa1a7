package glmamp;

import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/**
 * The inference on a fit. It prints as a table.
 *
 * @param terms the intercept, if there is one, and then each column
 * @param note why some or all of the p-values are withheld; empty if none is
 * @param weightType what the weights were taken for: none, relative, counts or trials
 * @serial exclude
 */
public record Summary(List<Term> terms, String note, String weightType) implements Serializable {
  /**
   * A summary that was stored without its {@code weightType} gets "unknown".
   *
   * @param terms the terms
   * @param note the note
   * @param weightType the meaning of the weights, or null
   */
  public Summary {
    weightType = Objects.requireNonNullElse(weightType, "unknown");
  }

  /**
   * One coefficient. A number is NaN where there is no valid value.
   *
   * @param column its column from 0, or -1 for the intercept
   * @param estimate the coefficient, with a penalty's bias and the logistic inflation undone
   * @param standardError its standard error
   * @param statistic the estimate over its standard error
   * @param pValue the two-sided p-value of the hypothesis that the coefficient is 0
   * @param lower the lower end of the confidence interval at the option {@code level}
   * @param upper its upper end
   * @serial exclude
   */
  public record Term(
      int column, double estimate, double standardError, double statistic, double pValue, double lower, double upper)
      implements Serializable {}

  @Override
  public String toString() {
    var table = new StringBuilder(String.format(
        "%-10s" + " %11s".repeat(6), "", "estimate", "std. error", "statistic", "p-value", "lower", "upper"));
    for (Term term : terms) {
      String name = term.column < 0 ? "intercept" : "x[" + term.column + "]";
      table.append(String.format(Locale.ROOT, "%n%-10s" + " %11.4g".repeat(6),
          name, term.estimate, term.standardError, term.statistic, term.pValue, term.lower, term.upper));
    }
    table.append(String.format("%nweights: %s", weightType));
    return note.isEmpty() ? table.toString() : table + System.lineSeparator() + note;
  }
}
