"""Carriers that turn a pointer into numbers. User-space addresses have at most 47 bits."""

from .parts import Carrier


def number(name: str, boxed: str, encode: str, decode: str, types: str = "") -> Carrier:
    """`encode` initialises a W from the integer `Bits`, and `decode` gets that from `Boxed`."""
    return Carrier(name=name, boxed=boxed, types=types, needs_pointer=True,
                   put=f"uintptr_t Bits = (uintptr_t)Value; W Boxed = {encode};",
                   take=f"return (T)(uintptr_t)({decode});")


CARRIERS = [
    number("integer", "uintptr_t", "Bits", "Boxed"),
    number("low-tag", "uintptr_t", "Bits << 2 | $index", "Boxed >> 2"),
    number("high-tag", "uintptr_t", "Bits | (uintptr_t)$count << 56", "Boxed & ~0ul >> 8"),
    number("tagged-pointer", "char *", "(W)(Bits | 1ul << 60)", "(uintptr_t)Boxed & ~(1ul << 60)"),
    number("xor", "uintptr_t", "Bits ^ opaque(0x5a5a)", "Boxed ^ opaque(0x5a5a)"),
    number("byte-swap", "uint64_t", "__builtin_bswap64(Bits)", "__builtin_bswap64(Boxed)"),
    number("distance", "uintptr_t", "Bits - (uintptr_t)&Anchor", "(uintptr_t)&Anchor + Boxed",
           "inline char Anchor;"),
    number("halves", "Halves", "{(uint32_t)(Bits >> 32), (uint32_t)Bits}",
           "(uint64_t)Boxed.High << 32 | Boxed.Low", "struct Halves { uint32_t High, Low; };"),
    number("bit-field", "Fields", "{1, Bits}", "Boxed.Address",
           "struct Fields { uint64_t Tag : 5, Address : 48; };"),
    number("wide-integer", "unsigned __int128", "(W)Bits << 64 | $index", "Boxed >> 64"),
    number("double-bits", "double", "__builtin_bit_cast(double, Bits)",
           "__builtin_bit_cast(uintptr_t, Boxed)"),
    number("nan-box", "double", "__builtin_bit_cast(double, Bits | 0xfffcul << 48)",
           "__builtin_bit_cast(uintptr_t, Boxed) & ~0ul >> 16"),
    number("double-value", "double", "(double)Bits", "Boxed"),
    number("vector-lane", "Lanes", "{0, Bits}", "__builtin_shufflevector(Boxed, Boxed, 1, 0)[0]",
           "typedef uintptr_t Lanes __attribute__((vector_size(16)));"),
]
