//===- RandomRules.cpp - Seeded Datalog programs --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "RandomRules.h"
#include "llvm/ADT/StringExtras.h"
#include <random>

using namespace llvm;

namespace pta::datalog {
namespace {

/// Domains up to this size are used whole; of the others, a few elements.
constexpr Value SmallSize = 6;

class Generator {
public:
  explicit Generator(unsigned Seed) : Random(Seed) {}

  RandomRules generate() {
    for (unsigned Count = 1 + below(3); Count--;)
      addDomain();
    addHints();
    for (unsigned Count = 3 + below(4); Count--;)
      addRelation();
    for (unsigned Count = 2 + below(8); Count--;)
      addRule();
    return Result;
  }

private:
  struct Elements {
    Value Size;
    std::vector<Value> Used;
  };
  struct Named {
    std::string Name;
    unsigned Domain;
  };

  Value below(Value End) { return Random() % End; }
  bool chance(unsigned Percent) { return below(100) < Percent; }
  template <typename T> T pick(const std::vector<T> &From) {
    return From[below(From.size())];
  }
  static std::string domainName(unsigned D) { return {char('A' + D)}; }
  /// Relations of one layer may depend on each other.
  static unsigned layerOf(unsigned Relation) { return (Relation + 1) / 2; }

  void addDomain() {
    Elements D = {pick<Value>({1, 2, 3, 4, 5, 6, 6, 64, 200, 70000,
                               (1ULL << 32) + 5, MaxDomainSize}),
                  {}};
    for (Value I = 0; I < std::min(D.Size, SmallSize); ++I)
      D.Used.push_back(D.Size <= SmallSize
                           ? I
                           : pick<Value>({I, D.Size - 1 - I, below(D.Size)}));
    Result.Text += domainName(Domains.size()) + " " + utostr(D.Size) + "\n";
    Domains.push_back(D);
  }

  void addHints() {
    Result.Text += ".bddnodes 1000\n"; // So that garbage is collected.
    if (chance(40))
      return;
    std::vector<std::string> Names;
    for (unsigned D : seq(Domains.size()))
      for (unsigned Copy : seq(1 + below(3)))
        Names.push_back(domainName(D) + utostr(Copy));
    llvm::shuffle(Names.begin(), Names.end(), Random);
    Result.Text += ".bddvarorder " + Names.front();
    for (const std::string &Name : drop_begin(Names))
      Result.Text += (chance(40) ? "x" : "_") + Name;
    Result.Text += "\n";
  }

  void addRelation() {
    std::vector<unsigned> &Columns = Relations.emplace_back();
    std::vector<std::string> Attributes;
    for (unsigned Column : seq(1 + below(3))) {
      Columns.push_back(below(Domains.size()));
      Attributes.push_back("c" + utostr(Column) + ":" +
                           domainName(Columns.back()) +
                           (chance(50) ? utostr(below(3)) : ""));
    }
    Result.Text += "r" + utostr(Relations.size() - 1) + " (" +
                   join(Attributes, ", ") + ")\n";
    auto &Inputs = Result.Inputs.emplace_back();
    for (unsigned Count = below(Columns.size() * 4 + 1); Count--;) {
      auto &Row = Inputs.emplace_back();
      for (unsigned D : Columns) {
        Value First = pick(Domains[D].Used);
        Value Last = First + (chance(10) ? below(3) : 0);
        Row.push_back({First, std::min(Last, Domains[D].Size - 1)});
      }
    }
  }

  Named bind(unsigned Domain, unsigned Number) {
    return Bound.emplace_back(
        Named{"v" + domainName(Domain) + utostr(Number), Domain});
  }

  enum class Role { Positive, Negated, Head };

  std::string term(unsigned D, Role As) {
    if (chance(10) && (As != Role::Head || Domains[D].Size <= SmallSize))
      return "_";
    if (!chance(8)) {
      if (As == Role::Positive)
        return bind(D, below(4)).Name;
      std::vector<std::string> Candidates;
      for (const Named &V : Bound)
        if (V.Domain == D)
          Candidates.push_back(V.Name);
      if (!Candidates.empty())
        return pick(Candidates);
    }
    return utostr(pick(Domains[D].Used));
  }

  std::string atom(unsigned Relation, Role As) {
    std::vector<std::string> Terms;
    for (unsigned D : Relations[Relation])
      Terms.push_back(term(D, As));
    return "r" + utostr(Relation) + "(" + join(Terms, ",") + ")";
  }

  std::string comparison() {
    Named Left = pick(Bound);
    std::string Operator = pick<std::string>({"=", "!=", "<", "<=", ">", ">="});
    return Left.Name + " " + Operator + " " +
           (chance(35) ? utostr(pick(Domains[Left.Domain].Used))
                       : pick(Bound).Name);
  }

  void addRule() {
    unsigned Head = 1 + below(Relations.size() - 1);
    unsigned Readable =
        std::min<size_t>(2 * layerOf(Head) + 1, Relations.size());
    Bound.clear();
    std::vector<std::string> Body;
    for (unsigned Count = chance(8) ? 0 : 1 + below(3); Count--;)
      Body.push_back(atom(below(Readable), Role::Positive));
    while (!Bound.empty() && chance(35))
      Body.push_back(comparison());
    while (chance(25))
      Body.push_back("!" + atom(below(2 * layerOf(Head) - 1), Role::Negated));

    // A variable that only an equation binds takes its domain from the head.
    std::vector<std::string> Terms;
    for (unsigned D : Relations[Head]) {
      if (!chance(10)) {
        Terms.push_back(term(D, Role::Head));
        continue;
      }
      std::string Source = Bound.empty() || chance(30)
                               ? utostr(pick(Domains[D].Used))
                               : pick(Bound).Name;
      Terms.push_back(bind(D, 10 + Terms.size()).Name);
      Body.push_back(Terms.back() + " = " + Source);
    }
    llvm::shuffle(Body.begin(), Body.end(), Random);
    Result.Text += "r" + utostr(Head) + "(" + join(Terms, ",") + ")" +
                   (Body.empty() ? "" : " :- ") + join(Body, ", ") + ".\n";
  }

  std::mt19937_64 Random;
  RandomRules Result;
  std::vector<Elements> Domains;
  std::vector<std::vector<unsigned>> Relations; ///< Their columns' domains.
  std::vector<Named> Bound;                     ///< In the current rule.
};

} // namespace

RandomRules makeRandomRules(unsigned Seed) {
  return Generator(Seed).generate();
}

} // namespace pta::datalog
