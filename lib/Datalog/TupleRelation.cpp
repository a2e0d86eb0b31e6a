//===- TupleRelation.cpp - One relation of the tuple engine ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "TupleRelation.h"

using namespace llvm;

namespace pta::datalog {

TupleRelation::TupleRelation(const Relation &Of)
    : Of(Of), Full{RowTable(Of.arity() - 1)}, Delta{RowTable(Of.arity() - 1)},
      Pending(Of.arity() - 1), Statistics(Of.arity()) {}

Error TupleRelation::addProduct(ArrayRef<Range> Row, const ValueSet *Last) {
  constexpr double MaxBytes = 1 << 30, MaxRowLength = 1 << 28, RowBytes = 64;
  auto Length = [](Range Each) { return double(Each.Last - Each.First + 1); };
  double RowLength = Last ? Last->count() : Length(Row.back());
  double Bytes = RowBytes + RowLength / 8;
  Tuple Key;
  for (Range Each : Row.drop_back()) {
    Bytes *= Length(Each);
    Key.push_back(Each.First);
  }
  if (Bytes > MaxBytes || RowLength > MaxRowLength)
    return createStringError("this gives '" + Of.Name +
                             "' too many tuples to list; use --engine=bdd");

  ValueSet Listed;
  if (!Last) {
    for (Value Each = Row.back().First; Each <= Row.back().Last; ++Each)
      Listed.insert(Each);
    Listed.settle();
    Last = &Listed;
  }
  while (true) {
    pending(Key.data()).add(*Last);
    size_t Column = 0;
    for (; Column < Key.size() && Key[Column] == Row[Column].Last; ++Column)
      Key[Column] = Row[Column].First;
    if (Column == Key.size())
      return Error::success();
    ++Key[Column];
  }
}

/// Fills the empty table \p To with some columns of \p From.
static void project(const RowTable &From, const Layout &Columns, RowTable &To) {
  unsigned Last = From.keyWidth();
  bool ReadsLast = is_contained(Columns, Last);
  Tuple Projected(Columns.size());
  for (uint32_t Row = 0; Row < From.size(); ++Row) {
    const ValueSet &Values = From.values(Row);
    if (Values.empty())
      continue;
    Value *Varying = nullptr;
    for (auto [Column, Field] : zip(Columns, Projected)) {
      if (Column == Last)
        Varying = &Field;
      else
        Field = From.key(Row)[Column];
    }
    if (Columns.back() == Last)
      To[Projected.data()].add(Values);
    else if (!ReadsLast)
      To[Projected.data()].insert(Projected.back());
    else
      Values.forEach([&](Value Each) {
        *Varying = Each;
        To[Projected.data()].insert(Projected.back());
      });
  }
  for (uint32_t Row = 0; Row < To.size(); ++Row)
    To.values(Row).settle();
}

RowTable &TupleRelation::view(Part Which, const Layout &Columns) {
  Contents &Source = Which == Part::Full ? Full : Delta;
  if (Columns.size() == Of.arity() && is_sorted(Columns))
    return Source.Rows;
  auto Found = find_if(
      Source.Views, [&](const auto &Each) { return Each->Columns == Columns; });
  if (Found == Source.Views.end()) {
    Found = Source.Views.insert(
        Found,
        std::make_unique<View>(View{Columns, RowTable(Columns.size() - 1)}));
    project(Source.Rows, Columns, (*Found)->Rows);
  }
  (*Found)->SizeAtLastUse = Source.NumTuples;
  return (*Found)->Rows;
}

void TupleRelation::updateViews() {
  // Keeping an unused view never costs more than making it again would.
  llvm::erase_if(Full.Views, [&](const auto &Each) {
    return Full.NumTuples > 2 * Each->SizeAtLastUse;
  });
  ValueSet Unseen;
  for (const std::unique_ptr<View> &Each : Full.Views) {
    const RowTable &New = view(Part::Delta, Each->Columns);
    for (uint32_t Row = 0; Row < New.size(); ++Row) {
      ValueSet &Old = Each->Rows[New.key(Row)];
      Unseen = New.values(Row);
      Unseen.subtract(Old);
      Old.merge(Unseen);
    }
  }
}

bool TupleRelation::promote() {
  std::swap(Pending, Delta.Rows);
  Pending.clear();
  Delta.Views.clear();
  Delta.NumTuples = Delta.NumRows = 0;
  for (uint32_t Row = 0; Row < Delta.Rows.size(); ++Row) {
    ValueSet &New = Delta.Rows.values(Row);
    uint32_t FullRow = Full.Rows.findOrAdd(Delta.Rows.key(Row));
    ValueSet &Old = Full.Rows.values(FullRow);
    New.settle();
    if (!Old.empty())
      New.subtract(Old);
    if (New.empty())
      continue;
    Delta.NumTuples += New.compact();
    ++Delta.NumRows;
    Old.merge(New);
    if (KeepsHistory) {
      History.resize(Full.Rows.size());
      History[FullRow].Arrivals.emplace_back(NumPromotions, New);
    }
  }
  Full.NumTuples += Delta.NumTuples;
  Full.NumRows = Full.Rows.size();
  ++NumPromotions;
  updateViews();
  return Delta.NumTuples != 0;
}

uint64_t TupleRelation::numDistinct(unsigned Column) {
  Statistic &Known = Statistics[Column];
  if (Full.NumTuples > 2 * Known.SizeThen) {
    RowTable Values(0);
    project(Full.Rows, {Column}, Values);
    Known = {Values.values(0).count(), Full.NumTuples};
  }
  return Known.NumDistinct;
}

void TupleRelation::scan(Pattern Wanted, TupleVisitor Visit) {
  // The last unknown column goes last, so that the known ones make a key.
  Layout Columns = to_vector<4>(seq(Of.arity()));
  if (auto Free = find(reverse(Wanted), std::nullopt); Free != Wanted.rend()) {
    auto *Moved = Columns.begin() + (Wanted.rend() - Free - 1);
    std::rotate(Moved, Moved + 1, Columns.end());
  }
  RowTable &Rows = view(Part::Full, Columns);
  unsigned Width = Rows.keyWidth();
  uint64_t Known = 0;
  Tuple Fields;
  for (unsigned Column : seq(Width))
    if (std::optional<Value> Field = Wanted[Columns[Column]]) {
      Known |= uint64_t(1) << Column;
      Fields.push_back(*Field);
    }
  bool IsPartial = Known && Fields.size() < Width;
  SmallVector<uint32_t> Matches;
  Rows.anyRow(IsPartial ? &Rows.index(Known) : nullptr,
              Known ? Fields.data() : nullptr, [&](uint32_t Row) {
                Matches.push_back(Row);
                return false;
              });
  llvm::sort(Matches, [&](uint32_t Left, uint32_t Right) {
    return std::ranges::lexicographical_compare(
        ArrayRef(Rows.key(Left), Width), ArrayRef(Rows.key(Right), Width));
  });

  Fields.resize(Of.arity());
  auto Stops = [&](Value Last) {
    Fields[Columns.back()] = Last;
    return !Visit(Fields);
  };
  std::optional<Value> Last = Wanted[Columns.back()];
  for (uint32_t Row : Matches) {
    for (unsigned Column : seq(Width))
      Fields[Columns[Column]] = Rows.key(Row)[Column];
    const ValueSet &Values = Rows.values(Row);
    if (Last ? Values.contains(*Last) && Stops(*Last) : Values.any(Stops))
      return;
  }
}

unsigned TupleRelation::ageOf(ArrayRef<Value> Row) {
  assert(KeepsHistory);
  RowHistory &Past = History[Full.Rows.find(Row.data())];
  if (!Past.Arrivals.empty()) {
    for (const auto &Arrival : std::exchange(Past.Arrivals, {}))
      Arrival.second.forEach(
          [&](Value Each) { Past.Ages.emplace_back(Each, Arrival.first); });
    llvm::sort(Past.Ages);
  }
  return lower_bound(Past.Ages, std::pair(Row.back(), 0U))->second;
}

} // namespace pta::datalog
