#include "gc/reference_processor.h"

#include <atomic>
#include <string_view>

#include "support/check.h"
#include "support/fatal_errors.h"

namespace cortado {
namespace {

ByteOffset offset_of(const Class& cls, std::string_view name) {
  const Field* field = cls.find_field(Symbol::intern(name));
  if (field == nullptr) give_up("{} has no field {}", cls.name, name);
  return field->offset;
}

class WeakRootSweeper final : public RootVisitor {
 public:
  explicit WeakRootSweeper(Tracer& tracer) : tracer_(tracer) {}

  void visit(HeapRef* slot) override {
    if (*slot != HeapRef::kNull && !tracer_.update_if_reached(slot)) *slot = HeapRef::kNull;
  }
  bool is_young(HeapRef ref) const override { return tracer_.is_young(ref); }

 private:
  Tracer& tracer_;
};

}  // namespace

void ReferenceProcessor::enable(Class& reference, Class& soft_reference) {
  referent_ = offset_of(reference, "referent");
  next_ = offset_of(reference, "next");
  pending_link_ = offset_of(reference, "discovered");
  timestamp_ = offset_of(soft_reference, "timestamp");
  clock_ = offset_of(soft_reference, "clock");
  soft_reference_ = &soft_reference;
}

// For a collection during boot. Reference is the superclass just below Object.
void ReferenceProcessor::find_referent(const Class& cls) {
  const Class* reference = &cls;
  while (reference->super->super != nullptr) reference = reference->super;
  referent_ = offset_of(*reference, "referent");
}

void ReferenceProcessor::begin(int64_t soft_lifetime_millis) {
  is_discovering_ = soft_reference_ != nullptr;
  soft_lifetime_millis_ = soft_lifetime_millis;
}

std::vector<Object*>& ReferenceProcessor::discovered(Shape shape) {
  return discovered_[static_cast<size_t>(shape) - static_cast<size_t>(Shape::kSoftReference)];
}

bool ReferenceProcessor::discover(Object* reference, const Class& cls) {
  if (!is_discovering_) return false;
  // A final reference keeps its referent after it is spent, until the finalizer has run.
  if (cls.shape == Shape::kFinalReference && reference->field<HeapRef>(next_) != HeapRef::kNull) return false;
  if (cls.shape == Shape::kSoftReference && soft_lifetime_millis_ >= 0 &&
      soft_clock_ - reference->field<int64_t>(timestamp_) <= soft_lifetime_millis_) {
    return false;
  }
  const FutexLock::Guard guard(discovery_lock_);
  discovered(cls.shape).push_back(reference);
  return true;
}

void ReferenceProcessor::process(Tracer& tracer, GcClient& client, Collection collection) {
  const bool is_full = collection == Collection::kFull;
  if (is_full) client.trace_held_roots(tracer);
  // References that only finalizers can reach keep their referents until the next collection.
  is_discovering_ = false;
  clear_unreached(Shape::kSoftReference, tracer);
  clear_unreached(Shape::kWeakReference, tracer);
  revive_for_finalization(tracer);
  if (is_full) client.trace_held_roots(tracer);
  clear_unreached(Shape::kPhantomReference, tracer);
  WeakRootSweeper sweeper(tracer);
  client.visit_weak_roots(sweeper, collection);
  if (is_full) client.on_marking_end(tracer);
}

void ReferenceProcessor::clear_unreached(Shape shape, Tracer& tracer) {
  for (Object* reference : discovered(shape)) {
    auto* slot = reference->address_of<HeapRef>(referent_);
    if (tracer.update_if_reached(slot)) continue;
    *slot = HeapRef::kNull;
    add_pending(reference);
  }
  discovered(shape).clear();
}

void ReferenceProcessor::revive_for_finalization(Tracer& tracer) {
  // All are judged before any is revived, or one finalizable object would keep another waiting.
  std::vector<Object*>& references = discovered(Shape::kFinalReference);
  std::erase_if(references, [&](Object* reference) {
    return tracer.update_if_reached(reference->address_of<HeapRef>(referent_));
  });
  for (Object* reference : references) {
    tracer.visit(reference->address_of<HeapRef>(referent_));
    reference->store_ref(next_, reference);
    add_pending(reference);
  }
  references.clear();
}

void ReferenceProcessor::add_pending(Object* reference) {
  reference->store_ref(pending_link_, decode(pending_));
  pending_ = encode(reference);
}

void ReferenceProcessor::set_soft_clock(int64_t millis) {
  if (soft_reference_ == nullptr) return;
  soft_clock_ = millis;
  soft_reference_->mirror()->field<int64_t>(clock_) = millis;
}

bool ReferenceProcessor::has_pending() { return std::atomic_ref(pending_).load() != HeapRef::kNull; }

Object* ReferenceProcessor::take_pending() {
  return decode(std::atomic_ref(pending_).exchange(HeapRef::kNull));
}

}  // namespace cortado
