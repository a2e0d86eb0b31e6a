// Helpers of every generated program. Users of one Owner share an instance,
// which mixes their values; a user with its own Owner stands alone.
#include <new>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/// Hides a number from the compiler.
inline size_t opaque(size_t Number) {
  volatile size_t Hidden = Number;
  return Hidden;
}

template <class Owner> void copyCall(void *To, const void *From, size_t Size) {
  memcpy(To, From, Size);
}

template <class Owner> void copyUp(void *To, const void *From, size_t Size) {
  auto *Out = static_cast<unsigned char *>(To);
  auto *In = static_cast<const unsigned char *>(From);
  while (Size--)
    *Out++ = *In++;
}

template <class Owner> void copyDown(void *To, const void *From, size_t Size) {
  while (Size--)
    static_cast<char *>(To)[Size] = static_cast<const char *>(From)[Size];
}

template <class Owner> void copyWords(void *To, const void *From, size_t Size) {
  size_t Done = 0;
  for (uint32_t Word; Done + sizeof Word <= Size; Done += sizeof Word) {
    memcpy(&Word, static_cast<const char *>(From) + Done, sizeof Word);
    memcpy(static_cast<char *>(To) + Done, &Word, sizeof Word);
  }
  copyUp<Owner>(static_cast<char *>(To) + Done,
                static_cast<const char *>(From) + Done, Size - Done);
}

template <class Owner> void *allocateChecked(size_t Size) {
  void *Memory = calloc(1, Size);
  if (!Memory)
    abort();
  return Memory;
}

template <class Owner> void *allocateAfterHeader(size_t Size) {
  auto *Header = static_cast<size_t *>(malloc(2 * sizeof(size_t) + Size));
  *Header = Size;
  return Header + 2;
}

template <class Owner> void *allocateFromArena(size_t Size) {
  alignas(16) static unsigned char Arena[1 << 20];
  static size_t Used;
  size_t Start = Used;
  Used += (Size + 15) & ~size_t(15);
  return Used <= sizeof Arena ? Arena + Start : malloc(Size);
}

template <class Owner> void *allocateAligned(size_t Size) {
  auto Address = reinterpret_cast<uintptr_t>(malloc(Size + 63));
  return reinterpret_cast<void *>((Address + 63) & ~uintptr_t(63));
}
