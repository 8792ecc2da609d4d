#include "runtime/loading/definition.h"

#include <atomic>

#include "classfile/descriptor.h"
#include "classfile/parser.h"
#include "object/method_area.h"
#include "runtime/linking/access.h"
#include "runtime/linking/resolution_cache.h"
#include "runtime/loading/class_builder.h"
#include "runtime/loading/class_groups.h"
#include "runtime/loading/class_linkage.h"
#include "runtime/loading/loader_lock.h"
#include "runtime/loading/loader_tables.h"
#include "runtime/loading/mirrors.h"
#include "runtime/loading/names.h"
#include "runtime/loading/package_access.h"
#include "runtime/loading/supertypes.h"
#include "runtime/modules/modules.h"
#include "runtime/observer.h"
#include "runtime/recent_events.h"
#include "runtime/throwables.h"
#include "runtime/unloading/metaspace_policy.h"
#include "support/flags.h"
#include "support/image_memory.h"
#include "support/log.h"

namespace cortado {
namespace {

SAVED_IN_IMAGE std::atomic<size_t> defined_classes{0};
constinit bool accepts_preview_classes = false;

Throwable throwable_for(ParseError::Kind kind) {
  switch (kind) {
    case ParseError::Kind::kClassFormatError: return Throwable::kClassFormatError;
    case ParseError::Kind::kUnsupportedClassVersionError: return Throwable::kUnsupportedClassVersionError;
    case ParseError::Kind::kNoClassDefFoundError: return Throwable::kNoClassDefFoundError;
  }
  UNREACHABLE();
}

bool honours_vm_annotations(const LoaderData& loader, const ClassDefinition& definition) {
  return definition.honours_vm_annotations || loader.tables->is_privileged();
}

Result<const ClassFile*> parse(Thread& thread, LoaderData& loader, ClassGroup& group,
                               const ClassDefinition& definition) {
  const ParseOptions options{.expected_name = definition.is_hidden ? "" : definition.expected_name.view(),
                             .trusted = !verifies_classes_of(loader),
                             .privileged = honours_vm_annotations(loader, definition),
                             .enable_preview = accepts_preview_classes,
                             .symbols = &group.symbols()};
  const ParseResult parsed = parse_class_file(definition.bytes, group.arena(), options);
  if (!parsed.ok()) return raise(thread, throwable_for(parsed.error.kind), parsed.error.message);
  return parsed.file;
}

// A hidden class takes the name that its definer gave, made unique.
Symbol name_for(const ClassFile& file, ClassGroup& group, const ClassDefinition& definition) {
  if (!definition.is_hidden) return file.name;
  const Symbol stem = definition.expected_name ? definition.expected_name : file.name;
  return group.symbols().intern(fmt::format("{}{}0x{:016x}", stem, kHiddenSuffixMark, low_address(&file)));
}

Result<void> check_package_allowed(Thread& thread, const LoaderData& loader, Symbol name) {
  if (loader.tables->is_privileged() || !name.view().starts_with("java/")) return {};
  return raisef(thread, Throwable::kSecurityException, "Prohibited package name: {}",
                to_binary_name(package_name_of(name.view())));
}

Result<void> check_supertype_packages(Thread& thread, LoaderData& loader, Handle<Object> domain,
                                      const Supertypes& supertypes) {
  for (Class* interface : supertypes.interfaces)
    TRY(check_package_access(thread, loader, domain, *interface));
  if (supertypes.super != nullptr) TRY(check_package_access(thread, loader, domain, *supertypes.super));
  return {};
}

void announce(const Class& cls, std::string_view source) {
  cls.linkage->is_defined = true;
  record_event(RecentEvent::Kind::kClassLoaded, cls.name.view());
  defined_classes.fetch_add(1, std::memory_order_relaxed);
  if (cls.loader->is_boot()) note_boot_package_used(*cls.linkage->package, source);
  if (!log_enabled(LogTag::kClassLoad)) return;
  if (source.empty() && cls.loader->is_boot()) {
    log_info(LogTag::kClassLoad, "{} source: jrt:/{}", external_name(cls), module_name_of(cls));
  } else {
    log_info(LogTag::kClassLoad, "{} source: {}", external_name(cls), source);
  }
}

Thrown raise_duplicate(Thread& thread, const LoaderData& loader, const Class& existing) {
  return raisef(thread, Throwable::kLinkageError, "loader {} attempted duplicate {} definition for {}. ({})",
                describe_loader(loader), kind_name(existing), external_name(existing),
                describe_origin(existing));
}

// A class that other threads cannot see yet.
Result<Class*> derive_class(Thread& thread, LoaderData& loader, ClassGroup& group,
                            const ClassDefinition& definition) {
  const ClassFile& file = *TRY(parse(thread, loader, group, definition));
  const Symbol name = name_for(file, group, definition);
  TRY(check_package_allowed(thread, loader, name));
  const Supertypes supertypes = TRY(load_supertypes(thread, loader, group.arena(), file, name));
  TRY(check_supertype_packages(thread, loader, definition.protection_domain, supertypes));
  const ClassBlueprint blueprint{loader,
                                 group,
                                 file,
                                 name,
                                 supertypes,
                                 definition.is_hidden,
                                 honours_vm_annotations(loader, definition)};
  Class& cls = *TRY(build_class(thread, blueprint));
  TRY(check_supertypes_allow(thread, cls));
  // This is also the only way in which a hidden class can name itself.
  PoolSlot(cls, file.this_class).publish(Outcome::success(&cls));
  if (definition.is_hidden) {
    Class* host = definition.is_nestmate ? TRY(nest_host(thread, *definition.lookup)) : &cls;
    group.keep_loaded(*host);
    cls.linkage->nest_host = host;
  }
  TRY(create_mirror(thread, cls, definition.protection_domain, definition.class_data));
  return &cls;
}

}  // namespace

void accept_preview_classes() { accepts_preview_classes = true; }

bool verifies_classes_of(const LoaderData& loader) {
  return loader.is_boot() ? flags().BytecodeVerificationLocal : flags().BytecodeVerificationRemote;
}

Result<Class*> define_class_in_place(Thread& thread, LoaderData& loader, ClassGroup& group,
                                     const ClassDefinition& definition) {
  const int64_t start = observed_nanos();
  Class* cls = TRY(derive_class(thread, loader, group, definition));
  Class* recorded = cls->is_hidden ? cls : TRY(record_class(thread, loader, *cls));
  if (recorded == cls) {
    announce(*cls, definition.source);
    notify(&Observer::on_class_phase, ClassPhase::kLoad, *cls, start);
  } else if (!loader.is_boot()) {
    // Threads race for a boot class without a lock, and the losers take the winner's.
    return raise_duplicate(thread, loader, *recorded);
  }
  return recorded;
}

Result<Class*> define_class(Thread& thread, LoaderData& loader, const ClassDefinition& definition) {
  const bool is_alone = definition.is_hidden && !definition.is_strong;
  TRY(make_room_for_class(thread, definition.bytes.size(), is_alone || loader.is_unloadable()));
  ClassGroup& group = is_alone ? add_hidden_group() : loader;
  ClassDefinition copy = definition;
  copy.bytes = group.arena().copy(definition.bytes);
  if (!definition.is_hidden) {
    const LoaderLock lock(thread, loader);
    return define_class_in_place(thread, loader, group, copy);
  }
  const Result<Class*> defined = define_class_in_place(thread, loader, group, copy);
  if (is_alone) group.is_pinned = false;
  return defined;
}

size_t loaded_class_count() { return defined_classes.load(std::memory_order_relaxed); }

}  // namespace cortado
