/* A sparse logistic regression of shirts against T-shirts on Fashion-MNIST (Xiao, Rasul and Vollgraf; Zalando
 * Research). Usage: fashion_mnist FOLDER, the folder of the data set's four .gz files. */
#include <zlib.h>

#include "example.h"

enum { PIXELS = 28 * 28, T_SHIRT = 0, SHIRT = 6 };

typedef struct {
  int64_t count;
  float* pixels; /* one row for each image */
  double* labels;
  glmamp_design* design;
} Images;

/* Opens an IDX file past its header, and gives the number of its items. */
static gzFile open_idx(const char* folder, const char* part, const char* kind, unsigned header_size, size_t* count) {
  char path[4096];
  unsigned char header[16];
  snprintf(path, sizeof path, "%s/%s-%s-ubyte.gz", folder, part, kind);
  gzFile file = gzopen(path, "rb");
  if (file == nullptr) perror(path);
  require(file != nullptr && gzread(file, header, header_size) == (int)header_size, "cannot read the data set");
  *count = (size_t)header[4] << 24 | (size_t)header[5] << 16 | (size_t)header[6] << 8 | header[7];
  return file;
}

static Images read_shirts(const char* folder, const char* part) {
  size_t total = 0;
  gzFile pictures = open_idx(folder, part, "images-idx3", 16, &total);
  gzFile labels = open_idx(folder, part, "labels-idx1", 8, &total);
  Images images = {0, allocate(total * PIXELS, sizeof(float)), allocate(total, sizeof(double)), glmamp_design_create()};
  for (size_t i = 0; i < total; ++i) {
    unsigned char picture[PIXELS];
    const int label = gzgetc(labels);
    require(label >= 0 && gzread(pictures, picture, PIXELS) == PIXELS, "the data set ends early");
    if (label != T_SHIRT && label != SHIRT) continue;
    for (int j = 0; j < PIXELS; ++j) images.pixels[images.count * PIXELS + j] = picture[j];
    images.labels[images.count++] = label;
  }
  gzclose(pictures);
  gzclose(labels);
  check_design(images.design,
               glmamp_design_set_dense_float(images.design, images.count, PIXELS, GLMAMP_ROW_MAJOR, images.pixels, 0));
  return images;
}

static void release(Images images) {
  glmamp_design_destroy(images.design);
  free(images.pixels);
  free(images.labels);
}

int main(int argc, char** argv) {
  require(argc == 2, "usage: fashion_mnist FOLDER");
  const Images train = read_shirts(argv[1], "train");
  const Images test = read_shirts(argv[1], "t10k");
  printf("Fashion-MNIST, shirts against T-shirts: l1 logistic regression on %lld x %d pixels\n", (long long)train.count,
         PIXELS);

  glmamp_fit* fit = glmamp_fit_create();
  check_fit(fit, glmamp_fit_set_design(fit, train.design));
  check_fit(fit, glmamp_fit_set_response(fit, train.labels, train.count));
  check_fit(fit, glmamp_fit_set_text(fit, "loss", "logistic"));
  check_fit(fit, glmamp_fit_set_number(fit, "lambda", 0.002));
  run_and_report(fit);

  double coefficients[PIXELS];
  int used = 0;
  check_fit(fit, glmamp_fit_get_vector(fit, "coefficients", coefficients, PIXELS));
  for (int j = 0; j < PIXELS; ++j) used += coefficients[j] != 0;
  printf("  pixels used    %d\n", used);

  double* probabilities = allocate(test.count, sizeof(double));
  int64_t correct = 0;
  check_fit(fit, glmamp_fit_predict(fit, test.design, nullptr, GLMAMP_RESPONSE, probabilities, test.count));
  for (int64_t i = 0; i < test.count; ++i) correct += (probabilities[i] > 0.5) == (test.labels[i] == SHIRT);
  printf("  test accuracy  %.1f%% of %lld images\n", 100.0 * (double)correct / (double)test.count,
         (long long)test.count);

  free(probabilities);
  glmamp_fit_destroy(fit);
  release(train);
  release(test);
  return 0;
}
