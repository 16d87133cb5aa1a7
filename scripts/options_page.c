/* Writes docs/options.md from the library's own tables. The test `options_page_is_current` compares the two; to
 * refresh the page, run build/options_page > docs/options.md. */
#include <glmamp.h>
#include <stdio.h>

static void cell(const char* table, int64_t row, const char* field, const char* quote) {
  const char* text = glmamp_table_entry(table, row, field);
  if (*text == '\0') quote = "";
  printf(" %s", quote);
  for (; *text != '\0'; ++text) printf(*text == '|' ? "\\%c" : "%c", *text);
  printf("%s |", quote);
}

static void section(const char* handle, const char* kind, int has_ranges) {
  char table[64];
  snprintf(table, sizeof table, "%s_%s", handle, kind);
  printf("\n## glmamp_%s: %s\n\n", handle, kind);
  puts(has_ranges ? "| name | type | range | default | meaning |\n|---|---|---|---|---|"
                  : "| name | type | meaning |\n|---|---|---|");
  for (int64_t row = 0; glmamp_table_entry(table, row, "name") != NULL; ++row) {
    putchar('|');
    cell(table, row, "name", "`");
    cell(table, row, "type", "");
    if (has_ranges) cell(table, row, "range", "`");
    if (has_ranges) cell(table, row, "default", "`");
    cell(table, row, "description", "");
    putchar('\n');
  }
}

int main(void) {
  const char* const handles[] = {"fit", "evolution", "robust_evolution", "simulation"};
  puts(
      "# Options and results\n\nThese names are the same in every language. The range of a vector holds for each "
      "element.\n"
      "`scripts/options_page.c` writes this page from the library's tables.");
  for (size_t k = 0; k < sizeof handles / sizeof *handles; ++k) {
    section(handles[k], "options", 1);
    section(handles[k], "results", 0);
  }
  return 0;
}
