// The most memory that a fit asks for at once.
#include <gtest/gtest.h>

#include "embedding/memory/heap.hpp"
#include "support/sample.hpp"

namespace support {
namespace {

double peak_bytes(Fit fit) {
  return heap::peak_of([&] { fit.set("threads", 2).set("max_iterations", 12).run(); });
}

// The allowance for vectors.
double vector_bytes(Shape shape) { return 64 * 8.0 * (shape.rows + shape.columns); }

void for_each_problem(const Sample& sample, const auto& check) {
  check("lasso", sample.fit("square").set("lambda", 0.01));
  check("ridge", sample.fit("logistic").set("l2", 1));
  check("unpenalised", sample.fit("square"));
  check("hinge", sample.fit("hinge").set("l2", 100));
  check("quantile", sample.fit("quantile").set("lambda", 0.01));
  check("linear program", sample.fit("quantile"));
}

class EachShape : public testing::TestWithParam<Shape> {
 protected:
  const Shape shape = GetParam();
  const Sample sample{shape};
};

TEST_P(EachShape, MatricesStayWithinTheLimit) {
  const double limit = 1.5 * sample.bytes();
  const double panels = 8.0 * 1024 * std::sqrt(limit / 4);
  for_each_problem(sample, [&](const char* name, Fit fit) {
    EXPECT_LE(peak_bytes(fit.set("memory_limit", limit)), limit + panels + vector_bytes(shape)) << name;
  });
}

TEST_P(EachShape, WithNoRoomForMatricesOnlyVectorsAreUsed) {
  for_each_problem(sample, [&](const char* name, Fit fit) {
    EXPECT_LE(peak_bytes(fit.set("memory_limit", 0).set("tol", 0.1)), vector_bytes(shape)) << name;
  });
}

INSTANTIATE_TEST_SUITE_P(Peak, EachShape,
                         testing::Values(Shape{2000, 200, Form::rows, 0.5}, Shape{600, 550, Form::floats, 0.5},
                                         Shape{250, 1500, Form::columns, 0.5}, Shape{1500, 1000, Form::sparse, 0, 10}),
                         [](const auto& given) {
                           return std::to_string(given.param.rows) + "x" + std::to_string(given.param.columns);
                         });

TEST(Peak, AmpNeedsOnlyVectorsAndAtMostACoarseCopy) {
  const Shape shape{2000, 1000};
  const Sample sample(shape);
  for (const double limit : {0.0, 1e9}) {
    const Fit fit = sample.fit("square").set("l2", 2000).set("memory_limit", limit);
    EXPECT_LE(peak_bytes(fit), vector_bytes(shape) + std::min(limit, sample.bytes() / 4));
    EXPECT_EQ(Fit(fit).text("methods"), "amp");
  }
  EXPECT_LE(peak_bytes(sample.fit("huber").set("scale", 1).set("solver", "amp")), vector_bytes(shape));
}

TEST(Peak, AnAnalysisTakesThePlaceOfTheFitsMatrices) {
  const Shape shape{700, 600, Form::columns, 0.9};
  Fit fit = Sample(shape).fit("square");
  const int64_t before = heap::bytes_in_use();
  fit.run();
  EXPECT_GT(heap::bytes_in_use() - before, vector_bytes(shape));
  fit.vector("standard_errors");
  EXPECT_LT(heap::bytes_in_use() - before, vector_bytes(shape));
}

}  // namespace
}  // namespace support
