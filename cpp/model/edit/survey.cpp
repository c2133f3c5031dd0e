#include "model/edit/survey.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <set>

#include "model/edit/words.hpp"

namespace mm::model {
namespace {

/// The fewest tokens that are looked through, after each pattern, for those that start a name.
constexpr int kCandidates = 64;

/// The first tokens of names, each after the prompt that suggested it, by falling probability.
using Starts = std::multimap<double, Reader::Phrase, std::greater<>>;

struct Search {
  std::vector<Starts> starts;
  std::vector<Reader::Phrase> names;
  std::vector<size_t> owners;
};

Loop ask(const Reader& reader, std::vector<Survey>& surveys, int wanted, Search& search) {
  const Tokenizer& tokenizer = reader.tokenizer;
  Tokens words;
  for (const Kind& kind : all_kinds()) words.push_back(tokenizer.following(kind.word).at(0));
  const int top = std::min(std::max(kCandidates, 3 * wanted / 2), reader.weights.config.vocabulary);
  std::vector<Inquiry> inquiries;
  for (const Survey& survey : surveys) {
    inquiries.push_back(
        {.tokens = tokenizer.encode(filled(kAskForKind, survey.subject)), .watch = words});
    for (const std::string& pattern : look_alike_patterns())
      inquiries.push_back(
          {.tokens = tokenizer.encode(filled(pattern, survey.subject)), .top = top});
  }
  search.starts.resize(surveys.size());
  return reader.read(inquiries, [&, inquiries](size_t i, Reply& reply) {
    const size_t owner = i * surveys.size() / inquiries.size();
    if (!reply.watched.empty()) {
      const auto best = std::max_element(reply.watched.begin(), reply.watched.end());
      surveys[owner].kind = &all_kinds()[best - reply.watched.begin()];
      return;
    }
    for (size_t rank = 0; const int id : reply.ids) {
      const std::string token = tokenizer.text({id});
      const double probability = reply.probabilities[rank++];
      if (starts_like(token, surveys[owner].subject))
        search.starts[owner].insert({probability, {inquiries[i].tokens, {id}}});
    }
  });
}

void choose_starts(Search& search, int skipped, int count) {
  for (size_t owner = 0; owner < search.starts.size(); ++owner) {
    std::set<int> seen;
    for (const auto& [probability, start] : search.starts[owner]) {
      if (std::cmp_equal(seen.size(), skipped + count)) break;
      if (!seen.insert(start.added[0]).second || std::cmp_less_equal(seen.size(), skipped))
        continue;
      search.names.push_back(start);
      search.owners.push_back(owner);
    }
  }
}

}  // namespace

void add_surveys(Operation& operation, const Reader& reader, std::vector<Survey>& surveys,
                 int skipped, int count) {
  const auto search = std::make_shared<Search>();
  const auto subjects = static_cast<double>(surveys.size());
  operation.loop(30 + (20 * subjects),
                 [=, &surveys] { return ask(reader, surveys, skipped + count, *search); });
  operation.loop(5 * count * subjects, [=] {
    choose_starts(*search, skipped, count);
    return reader.finish(search->names);
  });
  operation.then([=, &surveys] {
    for (size_t i = 0; const Reader::Phrase& phrase : search->names) {
      Survey& survey = surveys[search->owners[i++]];
      const std::string name = trimmed(reader.tokenizer.text(phrase.added));
      // "Jobs" and "Steve Jobs Junior" may be the subject itself.
      if (!mentions(name, survey.subject) && !mentions(survey.subject, name))
        survey.look_alikes.push_back(name);
    }
  });
}

}  // namespace mm::model
