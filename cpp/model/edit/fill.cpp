#include "model/edit/fill.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "checks.hpp"
#include "model/edit/words.hpp"
#include "model/value_search.hpp"

namespace mm::model {
namespace {

/// In logits. It is long, since the value must also serve names that it was not found on.
constexpr double kFillLead = 8;
/// Of the written facts, at each size. A share is then out by 6 points at most, 19 times in 20.
constexpr int kMostTested = 256;
/// Keys whose pairs give the effective dimension.
constexpr int kCompared = 256;
constexpr int kKeysPerBatch = 256;
/// About 20 ms of least squares.
constexpr int kKeysPerStep = 64;
/// In tokens, to add one key and to test one store.
constexpr double kKeyWork = 1;
constexpr double kTestWork = 900;

/// Spread over all that were written, and staggered so as not to meet one answer every time.
std::vector<int> tested_of(int facts) {
  std::vector<int> tested(std::min(facts, kMostTested));
  const int step = facts / static_cast<int>(tested.size());
  for (int i = 0; std::cmp_less(i, tested.size()); ++i) tested[i] = (i * step) + (i % step);
  return tested;
}

Tokens answer_after(const Tokenizer& tokenizer, const Sentence& sentence,
                    const std::string& answer) {
  return answer_tokens(tokenizer, tokenizer.text(sentence.tokens), answer);
}

class FindingFillValue : public ModelOperation<std::vector<float>> {
 public:
  FindingFillValue(Model& model, FillValueRequest request)
      : ModelOperation(model), request_(std::move(request)) {
    check_whole("names", request_.names, 1, kMostTested);
    add_invented(*this, model, request_, request_.names, names_);
    loop(100.0 * request_.names, [this]() -> Loop {
      std::vector<Example> examples;
      for (const Invented& one : names_) {
        examples.push_back({one.tokens, answer_after(model_.tokenizer, one, request_.answer),
                            one.token, kFillLead});
        check_example(config_, examples.back());
      }
      search_.emplace(model_.weights, model_.cache, Goal{examples, request_.layer});
      return [this] { return search_->step().progress; };
    });
    then([this] { result = search_->value(0); });
  }

 private:
  FillValueRequest request_;
  std::vector<Invented> names_;
  std::optional<ValueSearch> search_;
};

class FillingLayer : public ModelOperation<Fill> {
 public:
  FillingLayer(Model& model, FillRequest request)
      : ModelOperation(model),
        request_(std::move(request)),
        solver_(config_.units, static_cast<int>(request_.answers.size())),
        gazetteer_(model.tokenizer, request_.quiz) {
    for (const std::string& prompt : request_.probes)
      probes_.push_back({.tokens = model.encode(prompt)});
    int most = 0;
    for (const int size : request_.sizes) {
      check_whole("a size", size, most + 1, 1e6);
      for (const int fact : tested_of(most = size)) wanted_[fact];
    }
    check_whole("the largest size", most, 1, 1e6);
    add_invented(*this, model, request_, most, names_);
    then([this] { name_facts(); });
    ask(
        10.0 * probes_.size(), [this] { return probes_; },
        [this](size_t /*index*/, Reply& reply) { result.probes.push_back(likeliest_of(reply)); });
    find_old_towns();
    add_old_keys();
    for (int added = 0; const int size : request_.sizes) {
      for (; added < size; added = std::min(size, added + kKeysPerBatch)) {
        add_new_keys(added, std::min(size, added + kKeysPerBatch));
      }
      for (const FillMethod& method : all_fill_methods()) add_test(method, size);
    }
  }

 private:
  [[nodiscard]] int value_of(int fact) const {
    return fact % static_cast<int>(request_.answers.size());
  }

  void name_facts() {
    for (size_t i = 0; i < std::min<size_t>(3, names_.size()); ++i)
      result.names.push_back(names_[i].name);
    for (const FillAnswer& one : request_.answers)
      answers_.push_back(answer_after(model_.tokenizer, names_[0], one.answer)[0]);
  }

  /// A town of the ordinary text would be kept on purpose, which is no test.
  void find_old_towns() {
    loop(kTestWork,
         [this] { return gazetteer_.place(model_.reader(writes_), request_.towns, placed_); });
    then([this] {
      std::string ordinary;
      for (const std::string& text : ordinary_text()) ordinary += " " + text;
      for (int i = 0; const Placed& placed : std::exchange(placed_, {})) {
        const Town& town = request_.towns[i++];
        if (placed.country != town.country || mentions(ordinary, town.name)) continue;
        result.old_towns.push_back(i - 1);
        old_towns_.push_back(town);
      }
    });
  }

  void tally(FillPoint& point) {
    for (size_t i = 0; const Placed& placed : std::exchange(placed_, {})) {
      point.countries.push_back(placed.country);
      point.kept += placed.country == old_towns_[i++].country ? 1 : 0;
    }
    point.share = share_of(point.recalled, point.tested, point.facts);
    const double bits = bits_of_choice(point.share.value, static_cast<int>(answers_.size()));
    point.bits_per_parameter = bits * point.facts / (1.0 * config_.units * config_.width);
  }

  /// Reads keys in the unedited model, and hands them to `add` a few at a time.
  void gather_keys(double work, const std::function<Inquiries()>& make,
                   const std::function<void(int first, const Keys&)>& add) {
    ask(work, make, [this](size_t /*index*/, Reply& reply) {
      for (std::vector<float>& key : reply.recorded) fresh_.push_back(std::move(key));
    });
    then([this, add] {
      const auto count = static_cast<int>(fresh_.size());
      each((count + kKeysPerStep - 1) / kKeysPerStep, [=, this](int i) {
        const int first = i * kKeysPerStep;
        add(first,
            {fresh_.begin() + first, fresh_.begin() + std::min(count, first + kKeysPerStep)});
      });
    });
    then([this] { fresh_.clear(); });
  }

  /// Of every token but a text's first, whose activations are huge and would swamp the rest.
  void add_old_keys() {
    const auto make = [this] {
      Inquiries inquiries;
      for (const std::string& text : ordinary_text()) {
        Tokens tokens = model_.tokenizer.encode(text);
        tokens.resize(std::min<size_t>(tokens.size(), config_.context));
        inquiries.push_back(key_inquiry(tokens, request_.layer, 1));
      }
      return inquiries;
    };
    gather_keys(kTestWork, make, [this](int /*first*/, const Keys& keys) {
      solver_.add_old(keys);
      result.old_keys += static_cast<int>(keys.size());
    });
  }

  void add_new_keys(int from, int to) {
    const auto make = [=, this] {
      Inquiries inquiries;
      for (const Invented& one : std::span(names_).subspan(from, to - from))
        inquiries.push_back(
            key_inquiry(followed_by({}, one.tokens, one.token + 1), request_.layer, one.token));
      return inquiries;
    };
    gather_keys(kKeyWork * (to - from), make, [=, this](int first, const Keys& keys) {
      std::vector<int> values;
      for (int fact = from + first; const std::vector<float>& key : keys) {
        if (fact < kCompared) compared_.push_back(key);
        if (wanted_.contains(fact)) wanted_[fact] = key;
        values.push_back(value_of(fact++));
      }
      solver_.add_new(keys, values);
    });
    if (from < kCompared) then([this] { result.crowding = crowding(compared_); });
  }

  void add_test(const FillMethod& method, int facts) {
    loop(0, [this, &method]() -> Loop {
      return [this, &method] {
        const auto duals =
            method.penalties ? solver_.least_squares(*method.penalties) : solver_.outer_product();
        for (size_t i = 0; duals && i < duals->size(); ++i)
          writes_.push_back({request_.layer, (*duals)[i], request_.answers[i].value});
        return duals ? 1 : 0;
      };
    });
    const std::vector<int> tested = tested_of(facts);
    const auto point =
        std::make_shared<FillPoint>(FillPoint{&method, facts, static_cast<int>(tested.size())});
    const auto make = [=, this] {
      Inquiries inquiries;
      for (const int fact : tested) inquiries.push_back({.tokens = names_[fact].tokens});
      inquiries.insert(inquiries.end(), probes_.begin(), probes_.end());
      return inquiries;
    };
    ask(4.0 * tested.size(), make, [=, this](size_t i, Reply& reply) {
      if (i >= tested.size()) return point->probes.push_back(likeliest_of(reply));
      point->recalled += reply.ids[0] == answers_[value_of(tested[i])] ? 1 : 0;
    });
    loop(kTestWork / 2,
         [this] { return gazetteer_.place(model_.reader(writes_), old_towns_, placed_); });
    then([=, this] {
      tally(*point);
      Keys keys;
      std::vector<int> values;
      for (const int fact : tested) {
        keys.push_back(wanted_[fact]);
        values.push_back(value_of(fact));
      }
      point->read_error = read_error(std::exchange(writes_, {}), keys, values);
      result.points.push_back(*point);
      publish();
    });
  }

  FillRequest request_;
  LeastSquares solver_;
  Gazetteer gazetteer_;
  std::vector<Town> old_towns_;
  std::vector<Placed> placed_;
  Inquiries probes_;
  std::vector<Invented> names_;
  Tokens answers_;
  Keys fresh_, compared_;
  /// The keys of the facts that are tested. All 4,096 would take 25 MB.
  std::map<int, std::vector<float>> wanted_;
};

}  // namespace

const std::vector<FillMethod>& all_fill_methods() {
  // The plain fit's ridge is only enough to keep the equations solvable.
  static const std::vector<FillMethod> methods = {
      {"outer-product", {}}, {"least-squares", Penalties{0, 1e-6}}, {"keeping", Penalties{1, 0.1}}};
  return methods;
}

const FillMethod& find_fill_method(const std::string& name) {
  return find_named(all_fill_methods(), name, "store", "stores");
}

Started<std::vector<float>> start_fill_value(Model& model, const FillValueRequest& request) {
  return std::make_shared<FindingFillValue>(model, request);
}

Started<Fill> start_fill(Model& model, const FillRequest& request) {
  return std::make_shared<FillingLayer>(model, request);
}

}  // namespace mm::model
