package glmamp;

/** The order of a matrix's entries. */
public enum Layout {
  /** Column after column. For a sparse matrix, this is CSC. */
  COLUMN_MAJOR,
  /** Row after row. For a sparse matrix, this is CSR. */
  ROW_MAJOR
}
