// Dense matrices. Both layouts are the same code: a product either takes the dot product of each line with a vector,
// or adds up multiples of the lines.
#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "core/kernels.hpp"
#include "design/storage.hpp"

namespace glmamp {
namespace {

using kernels::group;

template <class Real>
class Dense final : public Storage {
  using Sums = Eigen::MatrixX<kernels::Sum<Real>>;
  using SumsIn = Eigen::Ref<const Sums>;
  using SumsOut = Eigen::Ref<Sums>;
  static constexpr bool coarse = std::is_same_v<Real, Coarse>;

 public:
  Dense(Index rows, Index columns, bool by_rows, const Real* entries, Index stride)
      : Storage(Kind::dense, rows, columns, by_rows),
        entries_(entries),
        stride_(stride),
        length_(by_rows ? columns : rows) {}

  double bytes() const override { return static_cast<double>(rows) * columns * sizeof(Real); }
  double product_cost(Indices selected) const override {
    return static_cast<double>(rows) * (by_rows ? columns : std::ssize(selected));
  }

  void check_finite() const override {
    for (Index l = 0; l < (by_rows ? rows : columns); ++l) {
      for (Index k = 0; k < length_; ++k) {
        if (!std::isfinite(line(l)[k])) fail_entry(line(l)[k], by_rows ? l : k, by_rows ? k : l);
      }
    }
  }

  PowerSums power_sums(Context& context, const Vector& weights, const Vector& unit, bool /*exact*/) const override {
    if (rows == 0) return {Vector::Zero(columns), Matrix::Zero(columns, 3), Vector::Zero(columns)};
    Index heaviest = 0;
    weights.maxCoeff(&heaviest);
    const Index parts = context.parts_for(static_cast<double>(rows) * columns);
    std::vector<Matrix> partial(by_rows ? parts : 1, Matrix::Zero(columns, 4));
    context.parallel(parts, [&](Index part) {
      const Range lines = share(by_rows ? rows : columns, part, parts);
      Pace pace(context);
      for (Index l = lines.begin; l < lines.end; l += by_rows ? group : 1) {
        pace(group * length_);
        if constexpr (coarse) {
          throw std::logic_error("a coarse copy is only multiplied");
        } else if (by_rows) {
          double* const sums[] = {&partial[part](0, 0), &partial[part](0, 1), &partial[part](0, 2),
                                  &partial[part](0, 3)};
          kernels::Lines<Real> some{};
          for (int slot = 0; slot < group; ++slot) {
            some.entries[slot] = line(std::min(l + slot, lines.end - 1));
            some.factor[0][slot] = l + slot < lines.end ? weights[l + slot] : 0;
          }
          kernel_.moments_across(columns, some, line(heaviest), unit.data(), sums);
        } else {
          Eigen::RowVector4d sums = Eigen::RowVector4d::Zero();
          kernel_.moments_along(rows, line(l), line(l)[heaviest], unit[l], weights.data(), sums.data());
          partial[0].row(l) = sums;
        }
      }
    });
    PowerSums result{Vector(columns), Matrix::Zero(columns, 3), Vector::Zero(columns)};
    for (const Matrix& own : partial) {
      result.sums += own.leftCols(3);
      result.most = result.most.cwiseMax(own.col(3));
    }
    for (Index j = 0; j < columns; ++j) result.shift[j] = by_rows ? line(heaviest)[j] : line(j)[heaviest];
    return result;
  }

  void multiply(Context& context, Selection selection, const ConstVectors& x, Vectors z) const override {
    const View view(*this, selection);
    by_rows ? dots(context, view, view.widen(x), z) : sums(context, view, x, z);
  }

  void adjoint(Context& context, Selection selection, const ConstVectors& u, Vectors c) const override {
    const View view(*this, selection);
    if (!by_rows) return dots(context, view, u, c);
    Matrix wide(columns, u.cols());
    sums(context, view, u, wide);
    view.narrow(wide, c);
  }

  void sweep(Context& context, Selection selection, const ConstVectors& input, Vectors middle, Vectors output,
             const Visit& visit) const override {
    const View view(*this, selection);
    const Sums wide_input = (by_rows ? view.widen(input) : Matrix(input)).template cast<kernels::Sum<Real>>();
    const Index parts =
        std::min(context.parts_for(static_cast<double>(view.count) * length_), std::max<Index>(view.count, 1));
    std::vector<Sums> partial(parts);
    context.parallel(parts, [&](Index part) {
      partial[part].setZero(length_, input.cols());
      const Range lines = share(view.count, part, parts);
      kernels::Lines<Real> ahead{};
      kernels::Lines<Real> behind{};
      kernels::Pass<Real> pass = view.pass(wide_input, partial[part], {0, length_});
      Pace pace(context);
      for (Index first = lines.begin; first < lines.end; first += group) {
        pace(group * length_);
        const Range range{first, std::min(first + group, lines.end)};
        view.point_at(range, ahead);
        pass.dotted = &ahead;
        kernel_.pass(pass);
        for_each_factor(range, ahead, middle, [](double& factor, double& entry) { entry = factor; });
        visit(range);
        view.point_at(range, behind);
        for_each_factor(range, behind, middle, [](double& factor, double& entry) { factor = entry; });
        pass.added = middle.middleRows(first, range.size()).isZero(0) ? nullptr : &behind;
      }
      pass.dotted = nullptr;
      if (pass.added != nullptr) kernel_.pass(pass);
    });
    if (!by_rows) return add_up(partial, output);
    Matrix wide(columns, input.cols());
    add_up(partial, wide);
    view.narrow(wide, output);
  }

  void pack(Scaled selected_rows, Scaled selected_columns, In centres, AnyBlock any_panel) const override {
    const Scaled lines = by_rows ? selected_rows : selected_columns;
    const Scaled along = by_rows ? selected_columns : selected_rows;
    const bool contiguous =
        std::ranges::adjacent_find(along.indices, [](Index a, Index b) { return b != a + 1; }) == along.indices.end();
    std::visit(
        [&]<class Packed>([[maybe_unused]] Block<Packed> panel) {
          for (Index l = 0; l < lines.size(); ++l) {
            [[maybe_unused]] const kernels::Copy<Real> copy{
                .size = along.size(),
                .line = line(lines.indices[l]) + (contiguous ? along.indices[0] : 0),
                .next_line =
                    line(lines.indices[std::min(l + 1, lines.size() - 1)]) + (contiguous ? along.indices[0] : 0),
                .positions = contiguous ? nullptr : along.indices.data(),
                .centres = by_rows ? centres.data() : nullptr,
                .centre = by_rows ? 0 : centres[l],
                .factors = along.factors.data(),
                .factor = lines.factors[l]};
            if constexpr (coarse)
              throw std::logic_error("a coarse copy is only multiplied");
            else if constexpr (std::is_same_v<Packed, Coarse>)
              kernel_.copy_to_coarse(copy, panel.column(l));
            else if constexpr (std::is_same_v<Packed, float>)
              kernel_.copy_to_float(copy, panel.column(l));
            else
              kernel_.copy_to_double(copy, panel.column(l));
          }
        },
        any_panel);
  }

  const Coarse* coarse_line([[maybe_unused]] Index l) const override {
    if constexpr (coarse) return line(l);
    return nullptr;
  }

 private:
  // The lines that a selection involves: its own columns, or all rows at their full width.
  struct View {
    View(const Dense& matrix, Selection selection)
        : matrix(matrix), selection(selection), count(matrix.by_rows ? matrix.rows : std::ssize(selection.columns)) {
      if (matrix.by_rows) shift = widen(as_vector(selection.centres));
    }

    Matrix widen(const ConstVectors& x) const {
      Matrix wide = Matrix::Zero(matrix.columns, x.cols());
      wide(selection.columns, Eigen::all) = x;
      return wide;
    }
    void narrow(const Matrix& wide, Vectors& x) const { x = wide(selection.columns, Eigen::all); }

    void point_at(Index l, int slot, kernels::Lines<Real>& lines) const {
      lines.entries[slot] = matrix.line(matrix.by_rows ? l : selection.columns[l]);
      lines.centre[slot] = matrix.by_rows ? 0 : selection.centres[l];
      for (auto& factors : lines.factor) factors[slot] = 0;
    }
    // A short group repeats its last line, with a factor of zero.
    void point_at(Range range, kernels::Lines<Real>& lines) const {
      for (int slot = 0; slot < group; ++slot) point_at(std::min(range.begin + slot, range.end - 1), slot, lines);
    }

    kernels::Pass<Real> pass(const SumsIn& input, SumsOut output, Range positions) const {
      const auto last = static_cast<int>(input.cols() - 1);
      return {nullptr,
              nullptr,
              matrix.by_rows ? shift.data() : nullptr,
              {input.data(), input.col(last).data()},
              {output.data(), output.col(last).data()},
              last + 1,
              positions.begin,
              positions.end};
    }

    const Dense& matrix;
    Selection selection;
    Index count;
    Matrix shift;
  };

  const Real* line(Index l) const { return entries_ + l * stride_; }

  static void add_up(const std::vector<Sums>& partial, auto&& total) {
    using Number = std::remove_cvref_t<decltype(total)>::Scalar;
    total = partial[0].template cast<Number>();
    for (std::size_t part = 1; part < partial.size(); ++part) total += partial[part].template cast<Number>();
  }

  static void for_each_factor(Range range, kernels::Lines<Real>& lines, auto& entries, const auto& apply) {
    for (Index v = 0; v < entries.cols(); ++v) {
      for (Index l = range.begin; l < range.end; ++l) apply(lines.factor[v][l - range.begin], entries(l, v));
    }
  }

  // Calls work(lines, positions, result) on tiles whose piece of the long vector stays in cache. Threads split the
  // longer side, and add into results of their own where that makes them share entries.
  void for_each_tile(Context& context, Index count, bool result_per_line, SumsOut result, const auto& work) const {
    constexpr Index tile = 16384;
    constexpr Index batch = 64 * group;
    const Index parts = context.parts_for(static_cast<double>(count) * length_);
    const bool split_lines = length_ < tile || count > length_;
    const bool shared = parts > 1 && split_lines != result_per_line;
    std::vector<Sums> partial(shared ? parts : 0);
    result.setZero();
    context.parallel(parts, [&](Index part) {
      if (shared) partial[part].setZero(result.rows(), result.cols());
      SumsOut own = shared ? SumsOut(partial[part]) : result;
      const Range lines = split_lines ? share(count, part, parts) : Range{0, count};
      const Range positions = split_lines ? Range{0, length_} : share(length_, part, parts);
      Pace pace(context);
      for (Index begin = positions.begin; begin < positions.end; begin += tile) {
        const Range along{begin, std::min(begin + tile, positions.end)};
        for (Index first = lines.begin; first < lines.end; first += batch) {
          work(Range{first, std::min(first + batch, lines.end)}, along, own);
          pace(batch * along.size());
        }
      }
    });
    if (shared) add_up(partial, result);
  }

  // The same, into a result in double precision.
  void gather(Context& context, Index count, bool result_per_line, Vectors& result, const auto& work) const {
    if constexpr (coarse) {
      Sums own(result.rows(), result.cols());
      for_each_tile(context, count, result_per_line, own, work);
      result = own.template cast<double>();
    } else {
      for_each_tile(context, count, result_per_line, result, work);
    }
  }

  void dots(Context& context, const View& view, const ConstVectors& given, Vectors result) const {
    const SumsIn& input = given.template cast<kernels::Sum<Real>>();
    gather(context, view.count, true, result, [&](Range lines, Range positions, SumsOut& own) {
      kernels::Lines<Real> dotted{};
      kernels::Pass<Real> pass = view.pass(input, own, positions);
      pass.dotted = &dotted;
      for (Index first = lines.begin; first < lines.end; first += group) {
        const Range range{first, std::min(first + group, lines.end)};
        view.point_at(range, dotted);
        kernel_.pass(pass);
        for_each_factor(range, dotted, own, [](double& factor, auto& entry) { entry += factor; });
      }
    });
  }

  // Reads only the lines whose factor is not zero.
  void sums(Context& context, const View& view, const ConstVectors& factors, Vectors result) const {
    std::vector<Index> used;
    used.reserve(view.count);
    for (Index l = 0; l < view.count; ++l) {
      if (factors(l, 0) != 0 || factors(l, factors.cols() - 1) != 0) used.push_back(l);
    }
    gather(context, std::ssize(used), false, result, [&](Range lines, Range positions, SumsOut& own) {
      kernels::Lines<Real> added{};
      kernels::Pass<Real> pass = view.pass(own, own, positions);
      pass.added = &added;
      for (Index first = lines.begin; first < lines.end; first += group) {
        for (int slot = 0; slot < group; ++slot) {
          const Index l = used[std::min(first + slot, lines.end - 1)];
          view.point_at(l, slot, added);
          for (Index v = 0; v < own.cols() && first + slot < lines.end; ++v) added.factor[v][slot] = factors(l, v);
        }
        kernel_.pass(pass);
      }
    });
  }

  const Real* entries_;
  Index stride_, length_;
  decltype(kernels::best<Real>()) kernel_ = kernels::best<Real>();
};

}  // namespace

template <class Real>
std::shared_ptr<Storage> make_dense(Index rows, Index columns, bool by_rows, const Real* entries, Index stride) {
  check_shape(rows, columns);
  require(entries != nullptr || rows == 0 || columns == 0, "entries is a null pointer");
  const Index length = by_rows ? columns : rows;
  if (stride == 0) stride = length;
  require(stride >= length, "leading_dimension is ", stride, ", but must be at least ", length);
  require(
      stride <= std::numeric_limits<Index>::max() / Index{sizeof(Real)} / std::max<Index>(by_rows ? rows : columns, 1),
      "the design's size in bytes overflows 64 bits");
  return std::make_shared<Dense<Real>>(rows, columns, by_rows && columns > 0, entries, stride);
}

template std::shared_ptr<Storage> make_dense(Index, Index, bool, const Coarse*, Index);
template std::shared_ptr<Storage> make_dense(Index, Index, bool, const float*, Index);
template std::shared_ptr<Storage> make_dense(Index, Index, bool, const double*, Index);

}  // namespace glmamp
