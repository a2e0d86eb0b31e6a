//===- Binary.cpp - What PTA needs from an ELF file -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Binary.h"
#include "pta/Facts/Encoding.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/Decompressor.h"
#include "llvm/Object/ELF.h"

using namespace llvm;
using namespace llvm::ELF;
using namespace pta;

/// A string of a table, empty if \p Offset lies outside it.
static StringRef stringAt(StringRef Table, uint64_t Offset) {
  StringRef Rest = Table.substr(Offset);
  return Rest.take_front(Rest.find('\0'));
}

namespace {

using VersionMap = SmallVector<std::optional<object::VersionEntry>, 0>;

template <typename ELFT> class BinaryReader {
  using Section = typename ELFT::Shdr;
  using Entry = typename ELFT::Sym;

public:
  BinaryReader(const object::ELFFile<ELFT> &File, Binary &Out)
      : File(File), Out(Out) {}

  Error read();

private:
  Error readSection(const Section &Header, StringRef Name);
  Error readFacts(const Section &Header, StringRef Bytes);
  Error readDynamic(const Section &Header);
  void readBuildId(const Section &Header);
  Error readDynamicSymbols(const Section &Table);
  Error readVersions();
  void addVersion(DynamicSymbol &Symbol, size_t Index) const;
  template <typename Relocation>
  Error readRelocations(const Section &Header, BitVector &Used);
  Error readSymbolTable(const Section &Table);
  Expected<Image::Kind> kind() const;

  Expected<StringRef> linkedStrings(const Section &Header) const {
    Expected<const Section *> Strings = File.getSection(Header.sh_link);
    if (!Strings)
      return Strings.takeError();
    return File.getStringTable(**Strings);
  }
  /// A separate debug file has the contents of no section.
  bool isZeroFilled(const Section &Header) const {
    return Header.sh_type == SHT_NOBITS &&
           (!Out.IsDebugFile ||
            stringAt(SectionNames, Header.sh_name).ends_with("bss"));
  }
  bool isCopy(const Entry &Symbol) const {
    return Symbol.getType() == STT_OBJECT && Out.isCopy(Symbol.st_value);
  }

  const object::ELFFile<ELFT> &File;
  Binary &Out;
  ArrayRef<Section> Sections;
  StringRef SectionNames;
  const Section *SymbolTable = nullptr;
  const Section *DynamicSymbols = nullptr;
  const Section *LongSectionIndexes = nullptr;
  const Section *VersionIndexes = nullptr;
  const Section *VersionsDefined = nullptr;
  const Section *VersionsNeeded = nullptr;
  ArrayRef<typename ELFT::Versym> Versions; ///< By dynamic symbol.
  std::shared_ptr<VersionMap> VersionNames;
  bool IsPIE = false;
  bool HasInterpreter = false;
};

template <typename ELFT> Error BinaryReader<ELFT>::read() {
  const auto &Header = File.getHeader();
  Out.Architecture = uint32_t(Header.e_machine) << 16 |
                     Header.getFileClass() << 8 | Header.getDataEncoding();
  if (Error Failure = File.sections().moveInto(Sections))
    return Failure;
  Out.HasSections = !Sections.empty();
  if (Error Failure =
          File.getSectionStringTable(Sections).moveInto(SectionNames))
    return Failure;
  for (const Section &Each : Sections)
    if (Error Failure = readSection(Each, stringAt(SectionNames, Each.sh_name)))
      return Failure;

  if (Error Failure = kind().moveInto(Out.Symbols.Form))
    return Failure;
  if (Out.Symbols.Form == Image::Executable)
    Out.Symbols.EntryPoints.push_back(Header.e_entry);
  if (Error Failure = readVersions())
    return Failure;
  if (DynamicSymbols)
    if (Error Failure = readDynamicSymbols(*DynamicSymbols))
      return Failure;
  Out.HasSymbolTable = SymbolTable;
  bool IsWanted = Out.Facts || Out.Symbols.Form == Image::Loose;
  return SymbolTable && IsWanted ? readSymbolTable(*SymbolTable)
                                 : Error::success();
}

template <typename ELFT>
Expected<Image::Kind> BinaryReader<ELFT>::kind() const {
  switch (File.getHeader().e_type) {
  case ET_REL:
    return Image::Loose;
  case ET_EXEC:
    return Image::Executable;
  case ET_DYN:
    return IsPIE || (HasInterpreter && Out.SOName.empty())
               ? Image::Executable
               : Image::SharedLibrary;
  default:
    return createStringError("it is not an executable, library or object");
  }
}

template <typename ELFT>
Error BinaryReader<ELFT>::readSection(const Section &Header, StringRef Name) {
  HasInterpreter |= Name == ".interp";
  Out.Symbols.MayFoldCode |= Name == ".note.gnu.gold-version";
  switch (Header.sh_type) {
  case SHT_SYMTAB:
    SymbolTable = &Header;
    return Error::success();
  case SHT_SYMTAB_SHNDX:
    LongSectionIndexes = &Header;
    return Error::success();
  case SHT_DYNSYM:
    DynamicSymbols = &Header;
    return Error::success();
  case SHT_GNU_versym:
    VersionIndexes = &Header;
    return Error::success();
  case SHT_GNU_verdef:
    VersionsDefined = &Header;
    return Error::success();
  case SHT_GNU_verneed:
    VersionsNeeded = &Header;
    return Error::success();
  case SHT_DYNAMIC:
    return readDynamic(Header);
  case SHT_NOTE:
    readBuildId(Header);
    return Error::success();
  case SHT_NOBITS:
    Out.IsDebugFile |= Name == ".text";
    return Error::success();
  }
  if (Name == ".zdebug_pta")
    return createStringError("its facts are compressed in the obsolete "
                             "zlib-gnu format; use -gz=zlib");
  if (Name != FactsSection && Name != ".gnu_debuglink" && Name != ".comment")
    return Error::success();

  Expected<ArrayRef<uint8_t>> Contents = File.getSectionContents(Header);
  if (!Contents)
    return Contents.takeError();
  StringRef Bytes = toStringRef(*Contents);
  if (Name == FactsSection)
    return readFacts(Header, Bytes);
  if (Name == ".comment") {
    Out.Symbols.MayFoldCode |= Bytes.contains("LLD") || Bytes.contains("mold");
  } else if (Bytes.size() > 4) {
    Out.DebugLink = stringAt(Bytes, 0);
    Out.DebugLinkChecksum =
        support::endian::read32<ELFT::Endianness>(Bytes.end() - 4);
  }
  return Error::success();
}

template <typename ELFT>
Error BinaryReader<ELFT>::readFacts(const Section &Header, StringRef Bytes) {
  if (Header.sh_flags & SHF_COMPRESSED) {
    auto Packed = object::Decompressor::create(FactsSection, Bytes, File.isLE(),
                                               ELFT::Is64Bits);
    if (!Packed)
      return Packed.takeError();
    std::shared_ptr<WritableMemoryBuffer> Unpacked =
        WritableMemoryBuffer::getNewUninitMemBuffer(
            Packed->getDecompressedSize());
    if (!Unpacked)
      return createStringError("its compressed facts claim too great a size");
    if (Error Failure = Packed->decompress(
            {reinterpret_cast<uint8_t *>(Unpacked->getBufferStart()),
             Unpacked->getBufferSize()}))
      return Failure;
    Bytes = Unpacked->getMemBufferRef().getBuffer();
    Out.Buffers.push_back(std::move(Unpacked));
  }
  // `ld -r` may keep sections of one name apart.
  if (Out.Facts) {
    auto Joined = std::make_shared<std::string>((*Out.Facts + Bytes).str());
    Bytes = *Joined;
    Out.Buffers.push_back(std::move(Joined));
  }
  Out.Facts = Bytes;
  return Error::success();
}

template <typename ELFT>
void BinaryReader<ELFT>::readBuildId(const Section &Header) {
  Error Malformed = Error::success();
  for (const auto &Note : File.notes(Header, Malformed))
    if (Note.getType() == NT_GNU_BUILD_ID && Note.getName() == ELF_NOTE_GNU)
      Out.BuildId = Note.getDesc(std::max<uint64_t>(Header.sh_addralign, 4));
  // Other notes are none of our business.
  consumeError(std::move(Malformed));
}

template <typename ELFT>
Error BinaryReader<ELFT>::readDynamic(const Section &Header) {
  auto Tags =
      File.template getSectionContentsAsArray<typename ELFT::Dyn>(Header);
  if (!Tags)
    return Tags.takeError();
  Expected<StringRef> Strings = linkedStrings(Header);
  if (!Strings)
    return Strings.takeError();
  for (const auto &Tag : *Tags) {
    if (Tag.getTag() == DT_NULL)
      break;
    if (Tag.getTag() == DT_NEEDED)
      Out.Needed.push_back(stringAt(*Strings, Tag.getVal()));
    else if (Tag.getTag() == DT_SONAME)
      Out.SOName = stringAt(*Strings, Tag.getVal());
    else if (Tag.getTag() == DT_RPATH)
      Out.RPath = stringAt(*Strings, Tag.getVal());
    else if (Tag.getTag() == DT_RUNPATH)
      Out.RunPath = stringAt(*Strings, Tag.getVal());
    else if (Tag.getTag() == DT_INIT || Tag.getTag() == DT_FINI)
      Out.Symbols.EntryPoints.push_back(Tag.getPtr());
    else if (Tag.getTag() == DT_FLAGS_1)
      IsPIE = Tag.getVal() & DF_1_PIE;
  }
  return Error::success();
}

template <typename ELFT>
template <typename Relocation>
Error BinaryReader<ELFT>::readRelocations(const Section &Header,
                                          BitVector &Used) {
  auto Relocations =
      File.template getSectionContentsAsArray<Relocation>(Header);
  if (!Relocations)
    return Relocations.takeError();
  bool IsMips = File.isMips64EL();
  for (const Relocation &Each : *Relocations) {
    uint32_t Index = Each.getSymbol(IsMips);
    if (Index == 0 || Index >= Used.size())
      continue;
    Used.set(Index);
    if (Out.Symbols.Form == Image::Executable &&
        File.getRelocationTypeName(Each.getType(IsMips)).ends_with("_COPY"))
      Out.Copies.push_back(Each.r_offset);
  }
  return Error::success();
}

template <typename ELFT> Error BinaryReader<ELFT>::readVersions() {
  if (!VersionIndexes)
    return Error::success();
  VersionNames = std::make_shared<VersionMap>();
  Out.Buffers.push_back(VersionNames);
  if (Error Failure = File.loadVersionMap(VersionsNeeded, VersionsDefined)
                          .moveInto(*VersionNames))
    return Failure;
  return File
      .template getSectionContentsAsArray<typename ELFT::Versym>(
          *VersionIndexes)
      .moveInto(Versions);
}

template <typename ELFT>
void BinaryReader<ELFT>::addVersion(DynamicSymbol &Symbol, size_t Index) const {
  unsigned Word = Index < Versions.size() ? Versions[Index].vs_index : 0;
  unsigned Number = Word & VERSYM_VERSION;
  if (Number <= VER_NDX_GLOBAL || Number >= VersionNames->size() ||
      !(*VersionNames)[Number])
    return;
  // LLVM 19 leaves the rest of the string table behind the name.
  Symbol.Version = (*VersionNames)[Number]->Name.c_str();
  Symbol.IsOldVersion = Word & VERSYM_HIDDEN;
  Symbol.IsFirstVersion = Number == VER_NDX_GLOBAL + 1;
}

/// A library looks up even its own definitions if relocations name them, and
/// otherwise (`-Bsymbolic`, protected visibility, inlining) does not.
template <typename ELFT>
Error BinaryReader<ELFT>::readDynamicSymbols(const Section &Table) {
  auto Symbols = File.symbols(&Table);
  if (!Symbols)
    return Symbols.takeError();
  Expected<StringRef> Strings = linkedStrings(Table);
  if (!Strings)
    return Strings.takeError();

  BitVector Used(Symbols->size());
  for (const Section &Header : Sections) {
    if (Header.sh_link != &Table - Sections.data() ||
        (Header.sh_type != SHT_RELA && Header.sh_type != SHT_REL))
      continue;
    if (Error Failure = Header.sh_type == SHT_RELA
                            ? readRelocations<typename ELFT::Rela>(Header, Used)
                            : readRelocations<typename ELFT::Rel>(Header, Used))
      return Failure;
  }
  sort(Out.Copies);

  for (auto [Index, Symbol] : enumerate(*Symbols)) {
    if (Symbol.getBinding() == STB_LOCAL || Symbol.isAbsolute())
      continue;
    DynamicSymbol Found = {.Name = stringAt(*Strings, Symbol.st_name),
                           .Address = Symbol.st_value,
                           .IsWeak = Symbol.getBinding() == STB_WEAK};
    addVersion(Found, Index);
    if (Symbol.isUndefined() ||
        (Used[Index] && Symbol.getVisibility() == STV_DEFAULT))
      Out.Symbols.Imports.push_back(Found);
    if (Symbol.isDefined() && !isCopy(Symbol))
      Out.Symbols.Exports.push_back(Found);
  }
  return Error::success();
}

template <typename ELFT>
Error BinaryReader<ELFT>::readSymbolTable(const Section &Table) {
  auto Symbols = File.symbols(&Table);
  if (!Symbols)
    return Symbols.takeError();
  Expected<StringRef> Strings = linkedStrings(Table);
  if (!Strings)
    return Strings.takeError();
  ArrayRef<typename ELFT::Word> LongIndexes;
  if (LongSectionIndexes)
    if (Error Failure =
            File.getSHNDXTable(*LongSectionIndexes).moveInto(LongIndexes))
      return Failure;

  Out.Symbols.SymbolTable.reserve(Symbols->size());
  StringRef Source;
  for (const Entry &Symbol : *Symbols) {
    StringRef Name = stringAt(*Strings, Symbol.st_name);
    unsigned Type = Symbol.getType();
    if (Type == STT_FILE)
      Source = Out.Symbols.SourceNames.emplace_back(Name);
    Expected<uint32_t> Index =
        File.getSectionIndex(Symbol, *Symbols, LongIndexes);
    if (!Index)
      return Index.takeError();
    if (Name.empty() || Type == STT_SECTION || *Index == 0 ||
        *Index >= Sections.size() || isCopy(Symbol))
      continue;
    const Section &Home = Sections[*Index];
    if (!(Home.sh_flags & SHF_ALLOC))
      continue;

    PlacedSymbol Placed = {.Name = Name,
                           .ZeroFilled = isZeroFilled(Home),
                           .Address = Symbol.st_value,
                           .Size = Symbol.st_size};
    if (Out.Symbols.Form == Image::Loose)
      Placed.Address += uint64_t(*Index) << 32;
    if (Type == STT_OBJECT || Type == STT_COMMON)
      Placed.Form = PlacedSymbol::Data;
    else if (Type == STT_TLS)
      Placed.Form = PlacedSymbol::ThreadLocal;
    else if (Type == STT_NOTYPE && !(Home.sh_flags & SHF_EXECINSTR))
      Placed.Form = PlacedSymbol::Label;
    if (Symbol.getBinding() == STB_LOCAL) {
      Placed.Binding = PlacedSymbol::Local;
      Placed.File = Source;
    } else if (Symbol.getBinding() != STB_GLOBAL) {
      Placed.Binding = PlacedSymbol::Weak;
    }
    Out.Symbols.SymbolTable.push_back(Placed);
  }
  return Error::success();
}

template <typename ELFT> Error readAs(StringRef Bytes, Binary &Out) {
  auto File = object::ELFFile<ELFT>::create(Bytes);
  if (!File)
    return File.takeError();
  return BinaryReader<ELFT>(*File, Out).read();
}

} // namespace

static Error readAnyClass(StringRef Bytes, Binary &Out) {
  auto [Class, Encoding] = object::getElfArchType(Bytes);
  if (!Bytes.starts_with(ElfMagic) || Encoding != ELFDATA2LSB)
    return createStringError("it is not a little-endian ELF file");
  return Class == ELFCLASS32 ? readAs<object::ELF32LE>(Bytes, Out)
                             : readAs<object::ELF64LE>(Bytes, Out);
}

Expected<Binary> pta::readBinary(MemoryBufferRef File) {
  Binary Result;
  Result.Symbols.Path = File.getBufferIdentifier();
  if (Error Failure = readAnyClass(File.getBuffer(), Result))
    return createStringError("cannot read the ELF file: " +
                             Twine(toString(std::move(Failure))));
  return Result;
}

Expected<std::shared_ptr<MemoryBuffer>> pta::mapFile(const Twine &Path) {
  auto File = MemoryBuffer::getFileOrSTDIN(Path, /*IsText=*/false,
                                           /*RequiresNullTerminator=*/false);
  if (!File)
    return errorCodeToError(File.getError());
  return std::shared_ptr<MemoryBuffer>(std::move(*File));
}
