//===- Body.h - What one function or initialiser does ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A body is a template of inclusion constraints over its own variables.
/// Statement order is gone, and address arithmetic is folded into each access.
//===----------------------------------------------------------------------===//

#ifndef PTA_FACTS_BODY_H
#define PTA_FACTS_BODY_H

#include "pta/Facts/Ids.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include <compare>

namespace pta {

struct Position {
  FileId File = FileId::None;
  uint32_t Line = 0; ///< 0 if unknown.
  uint32_t Column = 0;

  bool operator==(const Position &) const = default;
};

/// The address `&Base->Member + Offset + n * Stride`, for any integer n.
struct Path {
  /// What the code shows about how the bytes are used.
  enum Intent : uint8_t {
    Typed,  ///< As what they are declared to be, as far as can be seen.
    Punned, ///< By their offset, whatever they are declared to be.
    Copied, ///< As part of a block whose type is not known.
    LastIntent = Copied
  };

  VarId Base = VarId::None;
  MemberId Member = MemberId::None; ///< None: count from Base itself.
  int32_t Offset = 0;
  uint32_t Stride = 0;
  /// The arithmetic does not obey C's bounds: it comes from integers or from
  /// the optimiser, and may leave the member or the object for a while.
  bool Unbounded = false;
  Intent Use = Typed;
  /// Nothing shows that Base points to the record which Member belongs to.
  bool Loose = false;

  bool operator==(const Path &) const = default;
};

/// One statement. `Value` is the variable that it defines or consumes.
struct Constraint {
  enum Kind : uint8_t {
    Address,   ///< Value = &Symbol + At.Offset
    Stack,     ///< Value = a local variable of Size bytes and type Record
    Heap,      ///< Value = a new block of Size bytes
    Move,      ///< Value = At
    Load,      ///< Value = *At, one word
    Store,     ///< *At = Value, one word
    SetVTable, ///< *At = Value, which is an address point of a vtable
    /// Value = a base or derived class of what At.Base points to, which has a
    /// vtable unless At.Stride is set.
    Cast,
    Unknown, ///< Value = any pointer that unseen code has
    Library, ///< Value = an object that belongs to the runtime library
    Escape,  ///< Unseen code gets Value
    LastKind = Escape
  };

  Kind Op = Move;
  VarId Value = VarId::None;
  Path At = {};
  SymbolId Symbol = SymbolId::None;
  RecordId Record = RecordId::None; ///< Of the object, or of its elements.
  uint32_t Size = 0;                ///< 0 if unknown.
  Position Where = {};

  bool operator==(const Constraint &) const = default;
};

/// A function type as the source has it: a byte of hash for the result and for
/// each of the first seven parameters. A zero byte matches any other, so 0 as a
/// whole means "unknown".
enum class SourceType : uint64_t { Unknown = 0 };

constexpr bool mayMatch(SourceType First, SourceType Second) {
  for (uint64_t A = uint64_t(First), B = uint64_t(Second); A && B && A != B;
       A >>= 8, B >>= 8)
    if (uint8_t(A) && uint8_t(B) && uint8_t(A) != uint8_t(B))
      return false;
  return true;
}

/// A polymorphic class: xxh3_64bits of its type-info name (`_ZTS...`), made
/// unique to the unit if the class is local to it.
enum class ClassId : uint64_t { Unknown = 0 };

/// How a function or a call uses registers. Arguments are listed by class:
/// integer registers first, then floating-point ones, then those in memory.
struct Signature {
  enum ResultKind : uint8_t { NoResult, InInteger, InFloat, InBoth };

  uint16_t Integers = 0;
  uint16_t Floats = 0;
  uint16_t InMemory = 0;
  ResultKind Result = NoResult; ///< For a call, NoResult if it is not used.
  bool Variadic = false;
  /// A hash of the IR type, which a virtual call shares with all its targets.
  /// 0 if unknown.
  uint32_t Shape = 0;
  /// The size of the class that `this` points to, 0 if unknown.
  uint32_t ReceiverSize = 0;
  SourceType Source = SourceType::Unknown;

  bool operator==(const Signature &) const = default;
};

struct Argument {
  VarId Value = VarId::None; ///< None if it cannot hold a pointer.
  uint32_t Constant = 0;     ///< Its value if that is a constant size, else 0.
  bool FromSelf = false;     ///< It is Call::Self, a part of it, or held in it.

  bool operator==(const Argument &) const = default;
};

struct Call {
  enum Kind : uint8_t {
    Direct,   ///< Calls Callee.
    Indirect, ///< Calls what Pointer points to.
    /// Calls `*(*Pointer + Slot)`, where Pointer is also an argument. It looks
    /// like a virtual call, but may go through a table that the program made.
    Table,
    Virtual, ///< The same, known to be a virtual call of C++.
    /// Calls through a pointer to a member function: any slot of the vtable of
    /// Pointer, or what NonVirtual points to.
    Member,
    Resume,   ///< Resumes or destroys the coroutine whose handle is Pointer.
    Assembly, ///< Inline assembly that may call.
    LastKind = Assembly
  };

  Kind Form = Direct;
  /// A constructor calls the constructor of a base, and then replaces the
  /// vtables that this installs.
  bool ConstructsBase = false;
  /// A call of `dlsym` whose caller lets the one symbol that it names escape.
  bool LooksUpKnownName = false;
  SymbolId Callee = SymbolId::None;
  VarId Pointer = VarId::None;
  VarId NonVirtual = VarId::None;
  /// For an indirect call, the object that holds the callee, if the call also
  /// passes it something of its own.
  VarId Self = VarId::None;
  int32_t Slot = 0;                    ///< Bytes from the address point.
  uint32_t ReceiverArgument = 0;       ///< Which argument is Pointer.
  ClassId Declarer = ClassId::Unknown; ///< The class that declares the method.
  ClassId Receiver = ClassId::Unknown; ///< The receiver's static class.
  Signature Type = {};
  uint32_t FirstArgument = 0; ///< Index into Body::Arguments.
  VarId Result = VarId::None;
  Position Where = {};

  bool hasReceiver() const {
    return Form == Table || Form == Virtual || Form == Member;
  }
  uint32_t numArguments() const {
    return Type.Integers + Type.Floats + Type.InMemory;
  }
  bool operator==(const Call &) const = default;
};

/// The word at Offset of an object holds `&Target + Addend`.
struct Pointee {
  uint32_t Offset = 0;
  SymbolId Target = SymbolId::None;
  int32_t Addend = 0;

  bool operator==(const Pointee &) const = default;
};

/// A vtable serves as `Class` from Offset on.
struct AddressPoint {
  uint32_t Offset = 0;
  ClassId Class = ClassId::Unknown;

  bool operator==(const AddressPoint &) const = default;
};

struct Body {
  uint32_t NumVars = 0;
  /// Ordered as in Signature. None where a parameter is not followed.
  llvm::SmallVector<VarId, 4> Parameters;
  VarId Result = VarId::None;
  VarId VarArgs = VarId::None; ///< Gets every argument past the parameters.
  std::vector<Constraint> Constraints;
  std::vector<Call> Calls;
  std::vector<Argument> Arguments;
  /// Sorted by offset. For a variable, its initial contents. For a constructor
  /// or destructor, the vtables of its own class that it installs in `this`.
  std::vector<Pointee> Pointees;
  std::vector<AddressPoint> AddressPoints; ///< Of a vtable, if known.

  llvm::ArrayRef<Argument> argumentsOf(const Call &Site) const {
    return llvm::ArrayRef(Arguments).slice(Site.FirstArgument,
                                           Site.numArguments());
  }
  VarId addVar() { return VarId(NumVars++); }
  bool operator==(const Body &) const = default;
};

} // namespace pta

#endif // PTA_FACTS_BODY_H
