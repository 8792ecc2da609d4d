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
  }

  void step() {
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

  // Returns the bytes that are reachable.
  size_t compare() {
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
    return bytes;
  }

 private:
  struct Expected {
    std::string data;
    std::vector<size_t> edges;
  };

  size_t below(size_t limit) { return random_() % limit; }
  static size_t id_of(Object* object) {
    return object == nullptr ? 0 : header_of(object) >> Header::kHashShift & Header::kHashMask;
  }

  static std::vector<HeapRef*> slots_of(Object* object) {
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
      default: return heap_.allocate(cls, cls.instance_size);
    }
  }

  Object* create() {
    Object* object = allocate_any();
    const Class& cls = *object->cls();
    const size_t first_free = cls.shape == Shape::kInstance ? 8 : 12;
    for (size_t i = first_free; i < size_of(object, cls); i += 4)
      address_of(object)[i] = std::byte(below(256));
    const std::vector<HeapRef*> slots = slots_of(object);
    for (HeapRef* slot : slots) *slot = HeapRef::kNull;
    object->header() |= model_.size() << Header::kHashShift | below(Header::kForwarded);
    model_.push_back({data_of(object), std::vector<size_t>(slots.size())});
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
  TestHeap heap({"MaxHeapSize=3m", "+VerifyHeap", threads, "ParallelGCThreshold=0",
                 seed % 2 == 0 ? "MaxNewSize=64k" : "MaxNewSize=300k",
                 seed % 3 == 0 ? "MaxTenuringThreshold=0" : "MaxTenuringThreshold=3",
                 seed % 4 == 0 ? "-UseTLAB" : "+UseTLAB"});
  RandomGraph graph(heap, seed);
  for (int round = 0; round < 10 && !HasFailure(); ++round) {
    for (int i = 0; i < 2000; ++i) graph.step();
    graph.compare();
  }
  EXPECT_GT(heap.count(Collection::kYoung), 10U);
  heap.collect(Collection::kFull);
  EXPECT_EQ(heap.used(), graph.compare());
}

INSTANTIATE_TEST_SUITE_P(SeedsAndWorkers, RandomGraphTest,
                         testing::Combine(testing::Range(1U, 7U), testing::Values(1, 2, 4)));

}  // namespace
}  // namespace cortado
