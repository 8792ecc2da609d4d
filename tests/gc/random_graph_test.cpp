// Mutates a random object graph and a model of it alike, and compares them across collections.
#include <gtest/gtest.h>

#include <random>
#include <unordered_map>

#include "gc/object_slots.h"
#include "tests/gc/test_heap.h"

namespace cortado {
namespace {

// An object's identity hash is its index in the model; 0 stands for null.
class RandomGraph {
 public:
  RandomGraph(TestHeap& heap, uint32_t seed) : heap_(heap), random_(seed) {
    for (Handle<Object>& root : roots_) root = heap.root(nullptr);
    for (uint32_t words = 1; words < 100; words += 1 + words / 8) {
      std::vector<ByteOffset> offsets;
      for (int32_t offset = 8; offset < static_cast<int32_t>(8 * words); offset += 4) {
        if (below(3) == 0) offsets.push_back(ByteOffset{offset});
      }
      Class& cls = heap.subclass("Random", heap.object());
      heap.set_layout(cls, 8 * words, offsets);
      cls.mirror_size = 16 + 8 * words;
      cls.static_refs_offset = ByteOffset{16};
      cls.static_ref_count = words;
      classes_.push_back(&cls);
    }
    heap.set_layout(weak_class_, 24, {ReferenceLayout::kNext, ReferenceLayout::kDiscovered, kPayload});
    weak_class_.shape = Shape::kWeakReference;
    heap.enable_reference_processing();
  }

  void step() {
    mutate();
    take_cleared_references();
  }

  // Fills the heap with live data until a young collection runs out of room, and then drops that data.
  bool provoke_failed_promotion() {
    // The policy must expect few survivors, or it would start with a full collection.
    heap_.collect(Collection::kFull);
    for (int i = 0; i < 16; ++i) heap_.collect(Collection::kYoung);
    for (int i = 0; i < 50; ++i) {
      Object* young = create();
      store_somewhere(wander(), young);
    }
    const SpaceUsage old = heap_->usage().old;
    const Handle<Object> ballast =
        heap_.root(heap_.new_bytes(static_cast<int32_t>(old.committed - old.used - 16 * KiB)));
    bool has_failed = false;
    while (!has_failed) {
      const uint64_t young = heap_.count(Collection::kYoung);
      const uint64_t full = heap_.count(Collection::kFull);
      ObjectArray* link = heap_.new_objects(500);
      take_cleared_references();
      has_failed = heap_.count(Collection::kYoung) > young && heap_.count(Collection::kFull) > full;
      if (link == nullptr) break;
      link->store(0, ballast.raw());
      *ballast.cell() = encode(link);
      if (below(8) == 0) store_somewhere(wander(), wander());
    }
    *ballast.cell() = HeapRef::kNull;
    return has_failed;
  }

  void take_cleared_references() {
    for (Object* reference = heap_->take_pending_references(); reference != nullptr;) {
      EXPECT_FALSE(std::exchange(model_[id_of(reference)].is_cleared, true)) << "pending twice";
      ++cleared_count;
      reference =
          decode(std::exchange(reference->field<HeapRef>(ReferenceLayout::kDiscovered), HeapRef::kNull));
    }
  }

  size_t cleared_count = 0;

  // Returns the bytes that are reachable. Only a full collection must clear every reference that it can.
  size_t compare(bool is_after_full_collection) {
    std::unordered_map<size_t, Object*> seen = {{0, nullptr}};
    std::vector<std::pair<size_t, Object*>> work;
    for (size_t i = 0; i < roots_.size(); ++i) work.emplace_back(model_roots_[i], roots_[i].raw());
    size_t bytes = 0;
    while (!work.empty() && !testing::Test::HasFailure()) {
      const auto [id, object] = work.back();
      work.pop_back();
      const auto [place, is_new] = seen.emplace(id, object);
      EXPECT_EQ(place->second, object);
      EXPECT_EQ(id_of(object), id);
      if (!is_new) continue;
      EXPECT_EQ(data_of(object), model_[id].data);
      bytes += model_[id].data.size();
      const std::vector<HeapRef*> slots = slots_of(object);
      for (size_t i = 0; i < slots.size(); ++i) work.emplace_back(model_[id].edges[i], decode(*slots[i]));
    }
    for (const auto& [id, object] : seen) {
      const Expected& expected = model_[id];
      if (expected.referent == 0 || testing::Test::HasFailure()) continue;
      Object* referent = object->load_ref(ReferenceLayout::kReferent);
      EXPECT_EQ(id_of(referent), expected.is_cleared ? 0 : expected.referent);
      if (const auto strong = seen.find(expected.referent); strong != seen.end()) {
        EXPECT_EQ(referent, strong->second);
      } else {
        EXPECT_TRUE(expected.is_cleared || !is_after_full_collection);
      }
    }
    return bytes;
  }

 private:
  struct Expected {
    std::string data;
    std::vector<size_t> edges;
    size_t referent = 0;
    bool is_cleared = false;
  };

  // The one field of a weak reference that is the program's own.
  static constexpr ByteOffset kPayload{20};
  static bool is_weak(const Object* object) { return object->cls()->shape == Shape::kWeakReference; }

  void mutate() {
    const size_t choice = below(2000);
    if (choice == 0) return heap_.collect(Collection::kFull);
    if (choice == 1) return provoke_routine_full_collection();
    if (choice < 6) return heap_.collect(Collection::kYoung);
    Object* value = choice < 1400 ? create() : wander();
    if (below(20) == 0) {
      const size_t root = below(roots_.size());
      *roots_[root].cell() = encode(value);
      model_roots_[root] = id_of(value);
    } else {
      store_somewhere(wander(), value);
    }
  }

  size_t below(size_t limit) { return random_() % limit; }
  static size_t id_of(Object* object) {
    return object == nullptr ? 0 : header_of(object) >> Header::kHashShift & Header::kHashMask;
  }

  static std::vector<HeapRef*> slots_of(Object* object) {
    if (is_weak(object)) return {object->address_of<HeapRef>(kPayload)};
    std::vector<HeapRef*> slots;
    for (const ByteOffset offset : object->cls()->ref_offsets)
      slots.push_back(object->address_of<HeapRef>(offset));
    for (HeapRef& slot : slot_run(object, *object->cls())) slots.push_back(&slot);
    return slots;
  }

  // The object's bytes, with zeroes for those that a collection may change.
  static std::string data_of(Object* object) {
    std::string data(reinterpret_cast<char*>(object), size_of(object, *object->cls()));
    data[0] = static_cast<char>(data[0] & ~(Header::kMaxAge << Header::kAgeShift));
    if (is_weak(object)) std::fill(data.begin() + Header::kSize, data.end(), '\0');
    for (HeapRef* slot : slots_of(object)) {
      data.replace(reinterpret_cast<std::byte*>(slot) - address_of(object), sizeof(HeapRef), sizeof(HeapRef),
                   '\0');
    }
    return data;
  }

  // Unlike a requested one, it leaves gaps.
  void provoke_routine_full_collection() {
    const uint64_t before = heap_.count(Collection::kFull);
    while (heap_.count(Collection::kFull) == before) heap_.new_bytes(200 * KiB);
  }

  Object* allocate_any() {
    const Class& cls = *classes_[below(1 + below(classes_.size()))];
    const auto length = static_cast<int32_t>(below(below(100) == 0 ? 20'000 : 40));
    switch (below(10)) {
      case 0: return heap_.new_objects(length / 2);
      case 1: return heap_.new_bytes(4 * length);
      case 2: return heap_.new_mirror(cls);
      case 3: return heap_.allocate(weak_class_, weak_class_.instance_size);
      // Workers share such an array in pieces.
      case 4: return heap_.new_objects(below(400) == 0 ? 40'000 : 2);
      default: return heap_.allocate(cls, cls.instance_size);
    }
  }

  Object* create() {
    Object* object = allocate_any();
    const Class& cls = *object->cls();
    const size_t first_free = cls.shape == Shape::kInstance ? 8 : 12;
    for (size_t i = first_free; i < size_of(object, cls) && !is_weak(object); i += 4)
      address_of(object)[i] = std::byte(below(256));
    const std::vector<HeapRef*> slots = slots_of(object);
    for (HeapRef* slot : slots) *slot = HeapRef::kNull;
    object->header() |= model_.size() << Header::kHashShift | below(Header::kForwarded);
    model_.push_back({data_of(object), std::vector<size_t>(slots.size())});
    if (is_weak(object)) {
      Object* referent = wander();
      object->store_ref(ReferenceLayout::kReferent, referent);
      model_.back().referent = id_of(referent);
    }
    return object;
  }

  Object* wander() {
    Object* object = roots_[below(roots_.size())].raw();
    for (size_t steps = below(10); object != nullptr && steps > 0; --steps) {
      const std::vector<HeapRef*> slots = slots_of(object);
      if (Object* next = slots.empty() ? nullptr : decode(*slots[below(slots.size())])) object = next;
    }
    return object;
  }

  void store_somewhere(Object* holder, Object* value) {
    if (holder == nullptr || model_[id_of(holder)].edges.empty()) return;
    const std::vector<HeapRef*> slots = slots_of(holder);
    const size_t index = below(slots.size());
    *slots[index] = encode(value);
    dirty_card(slots[index]);
    model_[id_of(holder)].edges[index] = id_of(value);
  }

  TestHeap& heap_;
  Class& weak_class_ = heap_.subclass("WeakReference", heap_.reference_class);
  std::minstd_rand random_;
  std::vector<Class*> classes_;
  std::array<Handle<Object>, 200> roots_;
  std::array<size_t, 200> model_roots_{};
  std::vector<Expected> model_{1};
};

class RandomGraphTest : public testing::TestWithParam<std::tuple<uint32_t, int>> {};

TEST_P(RandomGraphTest, MatchesItsModel) {
  const auto [seed, workers] = GetParam();
  const std::string threads = "ParallelGCThreads=" + std::to_string(workers);
  TestHeap heap({"MaxHeapSize=3m", "+VerifyHeap", threads, "ParallelGCThreshold=0", "+Deterministic",
                 seed % 2 == 0 ? "MaxNewSize=64k" : "MaxNewSize=300k",
                 seed % 3 == 0 ? "MaxTenuringThreshold=0" : "MaxTenuringThreshold=3",
                 seed % 4 == 0 ? "-UseTLAB" : "+UseTLAB"});
  RandomGraph graph(heap, seed);
  int failed_promotions = 0;
  const int rounds = std::getenv("CORTADO_THOROUGH") != nullptr ? 100 : 10;
  for (int round = 0; round < rounds && !HasFailure(); ++round) {
    for (int i = 0; i < 2000; ++i) graph.step();
    if (round % 5 == 1) failed_promotions += graph.provoke_failed_promotion() ? 1 : 0;
    graph.compare(false);
  }
  EXPECT_GT(failed_promotions, 0);
  EXPECT_GT(graph.cleared_count, 0U);
  EXPECT_GT(heap.count(Collection::kYoung), 10U);
  heap.collect(Collection::kFull);
  graph.take_cleared_references();
  EXPECT_EQ(heap.used(), graph.compare(true) + TestHeap::kSoftMirrorSize);
}

INSTANTIATE_TEST_SUITE_P(SeedsAndWorkers, RandomGraphTest,
                         testing::Combine(testing::Range(1U, 7U), testing::Values(1, 2, 4)));

}  // namespace
}  // namespace cortado
