//===- Coder.h - Writes and reads the fields of facts ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// An item is a mask of the fields that differ from their default, then those
/// fields. Each `describe` lists one item's fields for the writer and the
/// reader alike, the commonest first so that most masks fit in a byte. A change
/// to a list is a new format version.
//===----------------------------------------------------------------------===//

#ifndef PTA_LIB_FACTS_CODER_H
#define PTA_LIB_FACTS_CODER_H

#include "pta/Facts/Unit.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/LEB128.h"
#include <concepts>
#include <limits>

namespace pta::coding {

template <typename T, typename... Options>
concept OneOf = (std::same_as<std::remove_const_t<T>, Options> || ...);

template <typename T>
concept Id = OneOf<T, SymbolId, RecordId, MemberId, FileId, VarId>;
/// Every 64-bit field is a hash, which LEB128 would only lengthen.
template <typename T>
concept Hash = OneOf<T, uint64_t, SourceType, ClassId>;
template <typename T>
concept List = requires(T Items) { Items.emplace_back(); };

// clang-format off
void describe(auto &Coder, OneOf<Signature> auto &S) {
  Coder.fields(S.Integers, S.Result, S.Shape, S.ReceiverSize, S.Source,
               S.Floats, S.InMemory, S.Variadic);
}
void describe(auto &Coder, OneOf<Constraint> auto &C) {
  Coder.fields(C.Op, C.Value, C.At.Base, C.At.Member, C.Where, C.Symbol,
               C.At.Offset, C.Record, C.Size, C.At.Stride, C.At.Loose, C.At.Use, C.At.Unbounded);
}
void describe(auto &Coder, OneOf<Argument> auto &A) {
  Coder.fields(A.Value, A.Constant, A.FromSelf);
}
void describe(auto &Coder, OneOf<Call> auto &C) {
  Coder.fields(C.Callee, C.Type, C.FirstArgument, C.Result, C.Where,
               C.ConstructsBase, C.Form, C.Pointer, C.Slot, C.ReceiverArgument,
               C.Declarer, C.Receiver, C.NonVirtual, C.Self, C.LooksUpKnownName);
}
void describe(auto &Coder, OneOf<Pointee> auto &P) {
  Coder.fields(P.Offset, P.Target, P.Addend);
}
void describe(auto &Coder, OneOf<AddressPoint> auto &P) {
  Coder.fields(P.Offset, P.Class);
}
void describe(auto &Coder, OneOf<Body> auto &B) {
  Coder.fields(B.Parameters, B.Result, B.Constraints, B.Calls, B.Arguments,
               B.Pointees, B.AddressPoints, B.VarArgs);
}
void describe(auto &Coder, OneOf<Member> auto &M) {
  Coder.fields(M.Form, M.Named, M.Parent, M.Type, M.Offset, M.Size,
               M.ElementSize);
}
void describe(auto &Coder, OneOf<Record> auto &R) {
  Coder.fields(R.Name, R.Layout, R.Size, R.FirstMember, R.NumMembers,
               R.Punnable);
}
void describe(auto &Coder, OneOf<Symbol> auto &S) {
  Coder.fields(S.Name, S.Linkage, S.Flags, S.Type, S.Where, S.EncodedBody,
               S.Form, S.Size, S.Record, S.Target, S.Addend, S.SectionName);
}
void describe(auto &Coder, OneOf<Class::Base> auto &B) {
  Coder.fields(B.Id, B.Virtual);
}
void describe(auto &Coder, OneOf<Class> auto &C) {
  Coder.fields(C.Id, C.Final, C.Abstract, C.Standard, C.Bases);
}
void describe(auto &Coder, OneOf<Unit> auto &U) {
  Coder.fields(U.Source, U.PointerSize, U.FromSource);
}
// clang-format on

/// What a field is if the mask leaves it out.
template <typename T> constexpr T absent() {
  if constexpr (Id<T>)
    return T::None;
  else
    return T();
}

constexpr uint32_t zigzag(int32_t Value) {
  return uint32_t(Value) << 1 ^ uint32_t(Value >> 31);
}
constexpr int32_t unzigzag(uint32_t Value) {
  return int32_t(Value >> 1 ^ -(Value & 1));
}

class Writer {
public:
  explicit Writer(llvm::SmallVectorImpl<char> &Out) : Out(Out) {}

  void number(uint64_t Value) {
    uint8_t Bytes[10];
    if (Value < 0x80)
      Out.push_back(char(Value));
    else
      Out.append(Bytes, Bytes + llvm::encodeULEB128(Value, Bytes));
  }

  void fields(const auto &...Fields) {
    uint32_t Mask = 0, Bit = 1;
    ((Mask |= isPresent(Fields) ? Bit : 0, Bit <<= 1), ...);
    number(Mask);
    ((Mask & 1 ? write(Fields) : void(), Mask >>= 1), ...);
  }

  template <typename T> void write(const T &Value) {
    if constexpr (OneOf<T, bool>) {
      // The mask says it all.
    } else if constexpr (Hash<T>) {
      Out.resize_for_overwrite(Out.size() + 8);
      llvm::support::endian::write64le(Out.end() - 8, uint64_t(Value));
    } else if constexpr (Id<T>) {
      number(Value == T::None ? 0 : uint64_t(raw(Value)) + 1);
    } else if constexpr (OneOf<T, int32_t>) {
      number(zigzag(Value));
    } else if constexpr (std::is_scalar_v<T>) {
      number(uint64_t(Value));
    } else if constexpr (OneOf<T, llvm::StringRef>) {
      number(Value.size());
      Out.append(Value.begin(), Value.end());
    } else if constexpr (OneOf<T, Position>) {
      writePosition(Value);
    } else if constexpr (List<T>) {
      number(Value.size());
      for (const auto &Item : Value)
        write(Item);
    } else {
      describe(*this, Value);
    }
  }

private:
  template <typename T> bool isPresent(const T &Value) const {
    if constexpr (List<T>)
      return !Value.empty();
    else if constexpr (OneOf<T, Position>)
      return Value != Previous;
    else
      return Value != absent<T>();
  }

  void writePosition(const Position &Where) {
    bool NewFile = Where.File != Previous.File;
    number(uint64_t(zigzag(Where.Line - Previous.Line)) << 1 | NewFile);
    if (NewFile)
      write(Where.File);
    number(Where.Column);
    Previous = Where;
  }

  llvm::SmallVectorImpl<char> &Out;
  Position Previous;
};

/// How many ids of each kind there are.
struct Limits {
  uint64_t Files = 0, Records = 0, Members = 0, Symbols = 0, Vars = 0;

  uint64_t of(FileId) const { return Files; }
  uint64_t of(RecordId) const { return Records; }
  uint64_t of(MemberId) const { return Members; }
  uint64_t of(SymbolId) const { return Symbols; }
  uint64_t of(VarId) const { return Vars; }
};

/// After a failure there is nothing left to read, so the caller need check only
/// once, at the end.
class Reader {
public:
  explicit Reader(llvm::StringRef Bytes, const Limits &Ids = {})
      : Ids(Ids), Next(Bytes.bytes_begin()), End(Bytes.bytes_end()) {}

  Limits Ids;

  bool atEnd() const { return Next == End; }
  /// Why reading failed, or null.
  const char *failure() const { return Failure; }

  uint64_t number() {
    if (LLVM_LIKELY(Next != End && *Next < 0x80))
      return *Next++;
    return longNumber();
  }

  uint64_t numberUpTo(uint64_t Max, const char *Otherwise) {
    uint64_t Value = number();
    return LLVM_LIKELY(Value <= Max) ? Value : fail(Otherwise);
  }

  /// A number of bytes or items, each of which takes a byte or more.
  uint64_t count() {
    uint64_t Value = number();
    return Value <= uint64_t(End - Next) ? Value
                                         : fail("a length is too great");
  }

  void fields(auto &...Fields) {
    uint64_t Mask =
        numberUpTo((1U << sizeof...(Fields)) - 1, "a field is unknown");
    ((Mask & 1 ? read(Fields) : clear(Fields), Mask >>= 1), ...);
  }

  template <typename T> void read(T &Value) {
    constexpr const char *TooGreat = "a value is out of range";
    if constexpr (OneOf<T, bool>) {
      Value = true;
    } else if constexpr (Hash<T>) {
      Value = T(hash());
    } else if constexpr (Id<T>) {
      uint64_t Code = numberUpTo(Ids.of(T()), "an id is out of range");
      Value = Code ? T(Code - 1) : T::None;
    } else if constexpr (OneOf<T, int32_t>) {
      Value = unzigzag(numberUpTo(UINT32_MAX, TooGreat));
    } else if constexpr (std::is_enum_v<T>) {
      Value = T(numberUpTo(lastOf(T()), "a kind is unknown"));
    } else if constexpr (std::is_integral_v<T>) {
      Value = T(numberUpTo(std::numeric_limits<T>::max(), TooGreat));
    } else if constexpr (OneOf<T, llvm::StringRef>) {
      uint64_t Size = count();
      Value = llvm::StringRef(reinterpret_cast<const char *>(Next), Size);
      Next += Size;
    } else if constexpr (OneOf<T, Position>) {
      Value = position();
    } else if constexpr (List<T>) {
      uint64_t Size = count();
      Value.reserve(Size);
      for (; Size && !Failure; --Size)
        read(Value.emplace_back());
    } else {
      describe(*this, Value);
    }
  }

private:
  static unsigned lastOf(Constraint::Kind) { return Constraint::LastKind; }
  static unsigned lastOf(Path::Intent) { return Path::LastIntent; }
  static unsigned lastOf(Call::Kind) { return Call::LastKind; }
  static unsigned lastOf(Member::Kind) { return Member::LastKind; }
  static unsigned lastOf(Symbol::Kind) { return Symbol::LastKind; }
  static unsigned lastOf(Symbol::LinkageKind) { return Symbol::LastLinkage; }
  static unsigned lastOf(Signature::ResultKind) { return Signature::InBoth; }

  template <typename T> void clear(T &Value) {
    if constexpr (OneOf<T, Position>)
      Value = Previous;
    else if constexpr (!List<T>)
      Value = absent<T>();
  }

  uint64_t fail(const char *Why) {
    if (!Failure)
      Failure = Why;
    Next = End;
    return 0;
  }

  uint64_t longNumber() {
    const char *Malformed = nullptr;
    unsigned Length = 0;
    uint64_t Value = llvm::decodeULEB128(Next, &Length, End, &Malformed);
    Next += Length;
    return Malformed ? fail("a number is malformed") : Value;
  }

  uint64_t hash() {
    if (End - Next < 8)
      return fail("a hash is cut short");
    Next += 8;
    return llvm::support::endian::read64le(Next - 8);
  }

  Position position() {
    uint64_t Step = number();
    Previous.Line += unzigzag(Step >> 1);
    if (Step & 1)
      read(Previous.File);
    read(Previous.Column);
    return Previous;
  }

  const uint8_t *Next;
  const uint8_t *End;
  const char *Failure = nullptr;
  Position Previous;
};

} // namespace pta::coding

#endif // PTA_LIB_FACTS_CODER_H
