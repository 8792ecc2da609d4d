#include "code/compiled_method.h"

#include <algorithm>
#include <memory>

#include "object/class_group.h"
#include "support/bits.h"
#include "support/check.h"

namespace cortado {
namespace {

template <typename T>
size_t room_for(const std::vector<T>& table) {
  return align_up(std::span(table).size_bytes(), alignof(uint64_t));
}

template <typename T>
std::span<const T> place(const std::vector<T>& table, std::byte*& cursor) {
  T* const start = reinterpret_cast<T*>(cursor);
  std::ranges::copy(table, start);
  cursor += room_for(table);
  return {start, table.size()};
}

}  // namespace

void CodeDescription::clear() {
  frame_size = instructions_size = objects_offset = 0;
  [](auto&... tables) { (tables.clear(), ...); }(objects, numbers, scopes, sites, locations, positions,
                                                 handlers, loop_entries, not_overridden, groups);
}

void CodeDescription::rely_on(const Class& cls) {
  if (cls.group->is_unloadable() && std::ranges::count(groups, cls.group) == 0) groups.push_back(cls.group);
}

CompiledMethod* CompiledMethod::create(CodeCache& cache, const CodeDescription& description,
                                       uint32_t code_size) {
  const size_t tables_offset = sizeof(CompiledMethod) + align_up(code_size, alignof(uint64_t));
  const size_t size = tables_offset + room_for(description.numbers) + room_for(description.scopes) +
                      room_for(description.sites) + room_for(description.locations) +
                      room_for(description.positions) + room_for(description.handlers) +
                      room_for(description.loop_entries) + room_for(description.not_overridden) +
                      room_for(description.groups);
  const std::optional<CodeAddress> block = cache.allocate_block(static_cast<uint32_t>(size));
  if (!block) return nullptr;

  auto* code = new (cache.writable(*block)) CompiledMethod;
  code->block_ = *block;
  code->block_size_ = static_cast<uint32_t>(size);
  code->code_size = code_size;
  code->instructions_size = description.instructions_size;
  code->frame_size = description.frame_size;
  code->objects = {reinterpret_cast<HeapRef*>(cache.writable(code->entry() + description.objects_offset)),
                   description.objects.size()};
  std::byte* cursor = cache.writable(*block) + tables_offset;
  code->numbers = place(description.numbers, cursor);
  code->scopes = place(description.scopes, cursor);
  code->sites_ = place(description.sites, cursor);
  code->locations_ = place(description.locations, cursor);
  code->positions = place(description.positions, cursor);
  code->handlers_ = place(description.handlers, cursor);
  code->loop_entries = place(description.loop_entries, cursor);
  code->not_overridden = place(description.not_overridden, cursor);
  code->groups = place(description.groups, cursor);
  return code;
}

void CompiledMethod::destroy(CodeCache& cache) { cache.free_block(block_, block_size_); }

const Site& CompiledMethod::site_at(CodeAddress return_address) const {
  const uint32_t offset = return_address - entry();
  const auto site = std::ranges::lower_bound(sites_, offset, {}, &Site::return_offset);
  CHECK(site != sites_.end() && site->return_offset == offset);
  return *site;
}

const CodePosition& CompiledMethod::position_at(CodeAddress address) const {
  return *std::prev(std::ranges::upper_bound(positions, address - entry(), {}, &CodePosition::code_offset));
}

CodeAddress CompiledMethod::find(std::span<const SideEntry> entries, uint32_t scope, uint32_t index) const {
  for (const SideEntry& each : entries) {
    if (each.scope == scope && each.index == index) return entry() + each.code_offset;
  }
  return 0;
}

bool CompiledMethod::visit_objects(RootVisitor& visitor) const {
  bool has_young = false;
  for (HeapRef& object : objects) {
    visitor.visit(&object);
    has_young |= visitor.is_young(object);
  }
  return has_young;
}

}  // namespace cortado
