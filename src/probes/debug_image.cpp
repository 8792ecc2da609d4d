#include "probes/debug_image.h"

#include <elf.h>

#include <algorithm>

#include "object/method.h"
#include "slotcode/slot_code.h"

namespace cortado {
namespace {

// From DWARF 4, sections 7.7 and 7.23.
enum Dwarf : uint8_t {
  kCfaAdvanceLoc4 = 0x04,
  kCfaDefCfa = 0x0c,
  kCfaDefCfaExpression = 0x0f,
  kCfaOffset = 0x80,
  kOpPlus = 0x22,
  kOpPlusUconst = 0x23,
  kOpBreg0 = 0x70,
  kOpDerefSize = 0x94,
};

// The psABI numbers the first eight registers in an order of its own.
constexpr uint8_t kDwarfRegisters[] = {0, 2, 1, 3, 7, 6, 4, 5, 8, 9, 10, 11, 12, 13, 14, 15};
constexpr uint8_t kStackPointer = 7;
constexpr uint8_t kReturnAddress = 16;
constexpr uint8_t kWordSize = 8;

enum Section : uint16_t { kNull, kText, kStrings, kSymbols, kFrames, kSectionCount };

RecordBytes frame_section(uint64_t start, uint64_t size, const FrameRules& rules) {
  constexpr uint32_t kCieId = UINT32_MAX;
  constexpr uint8_t kMinusWord = 0x78;  // Signed LEB128.
  RecordBytes common;
  common.add(kCieId, uint8_t{1}).add_string("").add_varying(1).add(kMinusWord, kReturnAddress);
  common.append(FrameRules().depth(0).bytes()).add(uint8_t{kCfaOffset | kReturnAddress}).add_varying(1);
  RecordBytes own;
  own.add(uint32_t{0}, start, size).append(rules.bytes());
  RecordBytes section;
  for (RecordBytes* entry : {&common, &own}) {
    // With its length, an entry fills whole words.
    entry->pad_to(kWordSize).add(uint32_t{0});
    section.add(entry->size()).append(*entry);
  }
  return section;
}

}  // namespace

FrameRules& FrameRules::from(uint32_t code_offset) {
  bytes_.add(kCfaAdvanceLoc4, code_offset - code_offset_);
  code_offset_ = code_offset;
  return *this;
}

FrameRules& FrameRules::depth(uint32_t bytes) {
  bytes_.add(kCfaDefCfa, kStackPointer).add_varying(bytes + FrameLayout::kReturnAddressSize);
  return *this;
}

FrameRules& FrameRules::interpreted_depth() {
  constexpr uint8_t kFromStackPointer = kOpBreg0 + kStackPointer;
  constexpr uint8_t kLowSize = sizeof(uint32_t);
  RecordBytes sum;
  sum.add(kFromStackPointer, uint8_t{FrameLayout::kMethod}, kOpDerefSize, kLowSize);
  sum.add(kOpPlusUconst).add_varying(offsetof(Method, frame_size)).add(kOpDerefSize, kLowSize);
  sum.add(kFromStackPointer, uint8_t{FrameLayout::kReturnAddressSize}, kOpPlus);
  bytes_.add(kCfaDefCfaExpression).add_varying(sum.size()).append(sum);
  return *this;
}

FrameRules& FrameRules::pushed(uint32_t reg, uint32_t nth) {
  bytes_.add(static_cast<uint8_t>(kCfaOffset | kDwarfRegisters[reg])).add_varying(nth + 2);
  return *this;
}

RecordBytes debug_image(uint32_t start, uint32_t size, std::string_view name, const FrameRules& rules) {
  RecordBytes strings;
  const auto add_name = [&](std::string_view text) {
    const uint32_t offset = strings.size();
    strings.add_string(text);
    return offset;
  };
  add_name("");
  Elf64_Shdr sections[kSectionCount] = {
      {},
      {add_name(".text"), SHT_NOBITS, SHF_ALLOC | SHF_EXECINSTR, start, 0, size, 0, 0, 1, 0},
      {add_name(".strtab"), SHT_STRTAB, 0, 0, 0, 0, 0, 0, 1, 0},
      {add_name(".symtab"), SHT_SYMTAB, 0, 0, 0, 0, kStrings, 1, kWordSize, sizeof(Elf64_Sym)},
      {add_name(".debug_frame"), SHT_PROGBITS, 0, 0, 0, 0, 0, 0, kWordSize, 0},
  };
  const Elf64_Sym symbol{add_name(name), ELF64_ST_INFO(STB_GLOBAL, STT_FUNC), 0, kText, 0, size};

  RecordBytes contents;
  const auto place = [&](Section section, const RecordBytes& bytes) {
    sections[section].sh_offset = sizeof(Elf64_Ehdr) + sizeof sections + contents.size();
    sections[section].sh_size = bytes.size();
    contents.append(bytes).pad_to(kWordSize);
  };
  place(kStrings, strings);
  place(kSymbols, RecordBytes().add(Elf64_Sym{}, symbol));
  place(kFrames, frame_section(start, size, rules));

  Elf64_Ehdr header{};
  std::ranges::copy(
      std::initializer_list<uint8_t>{ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS64, ELFDATA2LSB, EV_CURRENT},
      header.e_ident);
  header.e_type = ET_REL;
  header.e_machine = EM_X86_64;
  header.e_version = EV_CURRENT;
  header.e_shoff = header.e_ehsize = sizeof header;
  header.e_shentsize = sizeof(Elf64_Shdr);
  header.e_shnum = kSectionCount;
  header.e_shstrndx = kStrings;
  return RecordBytes().add(header, sections).append(contents);
}

}  // namespace cortado
