#include "keys/analysis/prepare.hpp"

#include <algorithm>
#include <memory>
#include <stdexcept>

#include "checks.hpp"
#include "limits.hpp"
#include "stores/sharpness.hpp"

namespace mm {
namespace {

/// Rows by their content, in open addressing. A node for each row would take ten times the memory.
class RowSet {
 public:
  RowSet(const GivenRows& keys, const std::vector<int>& hashes)
      : keys_(keys), slots_((2 * keys.count()) + 1, -1), hashes_(hashes) {}

  /// Gives the equal row that is already there, or else this one.
  int add(int row, int hash) {
    size_t slot = hash % slots_.size();
    for (; slots_[slot] >= 0; slot = (slot + 1) % slots_.size()) {
      const int other = slots_[slot];
      if (hashes_[other] == hash && keys_.equal(row, other)) return other;
    }
    return slots_[slot] = row;
  }

 private:
  const GivenRows& keys_;
  std::vector<int> slots_;
  const std::vector<int>& hashes_;
};

template <typename Dense>
void add_part(Dense& total, Dense& part) {
  if (total.size() == 0) {
    total.swap(part);
  } else {
    total += part;
  }
}

void each_slice_of(Operation& operation, const GivenRows& keys, const std::vector<int>& rows,
                   bool mapped,
                   const std::function<void(Slice, const FloatMatrix&, const Cost&)>& start) {
  const auto dim = static_cast<int>(keys.dim);
  const double each = treatment_work(1, dim, mapped);
  const auto count = static_cast<int>(rows.size());
  each_slice(operation, mapped ? slices({count}, each, dim) : glances(count, dim),
             [=, &keys, &rows](Slice part) {
               Cost cost = cost_of(part.size() * each);
               cost.here = !mapped;
               start(part, keys.at(part.of(rows)), cost);
             });
}

}  // namespace

int AnalysisSetup::queries_among(int count, int dim) const {
  return exact || count * (count - 1.0) / 2 * dim <= most_pair_work ? count : kSampledQueries;
}

AnalysisSetup settle_analysis(const AnalysisSettings& settings, double dim, double numbers) {
  const int width = kDimLimit.whole(dim);
  if (numbers > kMostGivenNumbers) {
    throw std::invalid_argument("data must hold at most " + format_number(kMostGivenNumbers) +
                                " numbers, not " + format_number(numbers));
  }
  count_rows("data", numbers, width);
  return {settings.centre,         settings.whiten, resolve_sharpness(settings.sharpness, width),
          settings.seed,           settings.exact,  kListedLimit.whole(settings.pairs),
          settings.most_pair_work, settings.partial};
}

void add_survey(Operation& operation, const GivenRows& keys, KeySurvey& into) {
  const auto seen = std::make_shared<RowSet>(keys, into.hashes);
  for (std::vector<int>* list : {&into.rows, &into.distinct, &into.originals, &into.hashes}) {
    list->reserve(keys.count());
  }
  each_slice(operation, glances(keys.count(), keys.dim), [&, seen](Slice part) {
    operation.send({.here = true}, survey_rows, keys.at(part), part.from)
        .then([&, seen](RowSurvey& found) {
          add_part(into.energy, found.energy);
          for (const int hash : found.hashes) {
            const auto row = static_cast<int>(into.originals.size());
            into.hashes.push_back(hash);
            into.originals.push_back(hash == 0 ? row : seen->add(row, hash));
            if (hash != 0) into.rows.push_back(row);
            if (hash != 0 && into.originals[row] == row) into.distinct.push_back(row);
          }
        });
  });
}

double treatment_work(int count, int dim, bool mapped) {
  return count * (mapped ? work::product(dim) : work::visit(dim));
}

double preparing_work(int count, int dim, const AnalysisSetup& setup) {
  return (setup.centre ? count * work::visit(dim) : 0) +
         (setup.whiten ? (count * work::product(dim)) + work::eigenvectors(dim) : 0) +
         treatment_work(count, dim, setup.whiten);
}

void add_scatter(Operation& operation, const GivenRows& keys, const std::vector<int>& rows,
                 const std::optional<Vector>& mean, Matrix& into) {
  each_slice_of(operation, keys, rows, true, [&](Slice, const FloatMatrix& some, const Cost& cost) {
    operation.send(cost, scatter, some, mean).then([&](Matrix& part) { add_part(into, part); });
  });
}

void add_unit_rows(Operation& operation, const GivenRows& keys, const std::vector<int>& rows,
                   const Treatment& treatment, NumberedRows& into, bool keep_all) {
  into.vectors.resize(static_cast<int>(rows.size()), static_cast<int>(keys.dim));
  into.rows = keep_all ? rows : std::vector<int>();
  const auto start = [&, keep_all](Slice part, const FloatMatrix& some, const Cost& cost) {
    operation.send(cost, unit_keys, some, treatment.mean, treatment.map)
        .then([&, keep_all, part](const UnitKeys& unit) {
          // Clearing them all at once would hold the page for a tenth of a second.
          std::fill_n(&into.vectors(part.from, 0), part.size() * into.vectors.cols(), 0.0F);
          for (int i = 0; const int kept : unit.kept) {
            const int place = keep_all ? part.from + kept : static_cast<int>(into.rows.size());
            std::copy_n(&unit.keys(i++, 0), unit.keys.cols(), &into.vectors(place, 0));
            if (!keep_all) into.rows.push_back(rows[part.from + kept]);
          }
        });
  };
  each_slice_of(operation, keys, rows, treatment.map.has_value(), start);
}

void add_preparation(Operation& operation, const GivenRows& keys, const std::vector<int>& rows,
                     const AnalysisSetup& setup, PreparedKeys& into) {
  const auto count = static_cast<int>(rows.size());
  const auto order = std::make_shared<std::vector<int>>();
  Treatment& treatment = into.treatment;
  into = {};
  operation.then([&, count, order] {
    operation.send({}, shuffled_order, count, setup.seed).into(*order);
    operation.after_sent(0, [&, order] {
      for (int& place : *order) place = rows[place];
    });
  });
  // Until it is shuffled, only its length is used.
  order->resize(count);
  if (setup.centre) {
    treatment.mean.emplace();
    each_slice_of(operation, keys, *order, false,
                  [&, count](Slice, const FloatMatrix& some, const Cost& cost) {
                    operation.send(cost, part_of_mean, some, count).then([&](Vector& part) {
                      add_part(*treatment.mean, part);
                    });
                  });
  }
  if (setup.whiten) {
    add_scatter(operation, keys, *order, treatment.mean, into.scatter);
    operation.then([&] {
      operation.send(cost_of(work::eigenvectors(keys.dim)), whitening_map, into.scatter)
          .into(treatment.map.emplace());
    });
  }
  operation.then([&, order] { add_unit_rows(operation, keys, *order, treatment, into); });
  operation.then([order] { order->clear(); });
}

void add_grams(Operation& operation, int dim, const std::function<FloatMatrix(Slice)>& keys,
               const std::vector<int>& sizes,
               const std::function<void(size_t, const Matrix&)>& use) {
  const auto total = std::make_shared<Matrix>();
  each_slice(operation, slices(sizes, work::product(dim), dim), [=, &operation](Slice part) {
    operation.send(cost_of(part.size() * work::product(dim)), scatter, keys(part), std::nullopt)
        .then([=](Matrix& more) {
          add_part(*total, more);
          const auto size = std::find(sizes.begin(), sizes.end(), part.to);
          if (size != sizes.end()) use(size - sizes.begin(), *total);
        });
  });
}

}  // namespace mm
