// Reads an HPROF file with 4-byte identifiers. Lengths that do not add up end the test.
#pragma once

#include <cstdint>
#include <fstream>
#include <iterator>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "support/check.h"

namespace cortado {

class HprofFile {
 public:
  using Id = uint64_t;
  static constexpr uint64_t kReferenceType = 2;

  struct Field {
    std::string name;
    uint64_t type;
  };
  // A class with its statics, an instance, or an array.
  struct Item {
    Id cls = 0;
    Id super = 0;
    std::vector<Field> declared;
    std::map<std::string, uint64_t> fields;
    std::vector<uint64_t> elements;
  };
  struct Root {
    uint64_t tag;
    Id object;
    std::vector<uint64_t> details;
  };

  explicit HprofFile(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    const std::string content(std::istreambuf_iterator<char>(file), {});
    Input input{content};
    CHECK(input.bytes(18) == "JAVA PROFILE 1.0.2" && input.number(1) == 0 && input.number(4) == 4);
    input.number(8);
    uint64_t tag = 0;
    while (!input.rest.empty()) {
      tag = input.number(1);
      input.number(4);
      Input body{input.bytes(input.number(4))};
      read_record(tag, body);
      CHECK(body.rest.empty());
    }
    CHECK(tag == 0x2c);
  }

  std::map<std::string, Id> classes;
  std::map<Id, Item> items;
  std::vector<Root> roots;
  std::map<uint64_t, std::vector<std::string>> traces;  // Each frame as method(source:line).
  std::vector<Id> references;                           // Every one that the file holds.

 private:
  struct Input {
    std::string_view bytes(size_t count) {
      CHECK(count <= rest.size());
      const std::string_view head = rest.substr(0, count);
      rest.remove_prefix(count);
      return head;
    }
    uint64_t number(size_t size) {
      uint64_t value = 0;
      for (const char byte : bytes(size)) value = value << 8 | static_cast<uint8_t>(byte);
      return value;
    }

    std::string_view rest;
  };

  static size_t size_of(uint64_t type) { return type == kReferenceType ? 4 : size_t{1} << type % 4; }

  uint64_t read_value(Input& input, uint64_t type) {
    const uint64_t value = input.number(size_of(type));
    if (type == kReferenceType && value != 0) references.push_back(value);
    return value;
  }
  const std::string& read_string(Input& input) { return strings_.at(input.number(4)); }

  void read_record(uint64_t tag, Input& input) {
    while (tag == 0x1c && !input.rest.empty()) read_entry(input);
    if (tag == 0x1c || tag == 0x2c) return;
    const Id id = input.number(4);
    if (tag == 0x01) {
      strings_[id] = input.bytes(input.rest.size());
    } else if (tag == 0x02) {
      const Id mirror = read_value(input, kReferenceType);
      input.number(4);
      classes[read_string(input)] = mirror;
    } else if (tag == 0x04) {
      const std::string method = read_string(input);
      read_string(input);
      const std::string source = read_string(input);
      input.number(4);
      frames_[id] = method + "(" + source + ":" + std::to_string(input.number(4)) + ")";
    } else {
      CHECK(tag == 0x05);
      input.number(4);
      for (uint64_t left = input.number(4); left != 0; --left)
        traces[id].push_back(frames_.at(input.number(4)));
    }
  }

  void read_entry(Input& input) {
    static const std::map<uint64_t, int> details_of_roots = {{0xff, 0}, {1, 1}, {2, 2}, {3, 2},
                                                             {5, 0},    {7, 0}, {8, 2}};
    const uint64_t tag = input.number(1);
    const Id id = read_value(input, kReferenceType);
    if (details_of_roots.contains(tag)) {
      Root& root = roots.emplace_back(Root{tag, id, {}});
      for (int left = details_of_roots.at(tag); left != 0; --left) root.details.push_back(input.number(4));
      return;
    }
    CHECK(tag >= 0x20 && tag <= 0x23 && !items.contains(id));
    input.number(4);
    if (tag == 0x20) return read_class(input, items[id]);
    if (tag == 0x21) return read_instance(input, items[id]);
    Item& array = items[id];
    array.elements.resize(input.number(4));
    if (tag == 0x22) array.cls = read_value(input, kReferenceType);
    const uint64_t type = tag == 0x22 ? kReferenceType : input.number(1);
    for (uint64_t& element : array.elements) element = read_value(input, type);
  }

  void read_class(Input& input, Item& cls) {
    cls.super = read_value(input, kReferenceType);
    for (int left = 5; left != 0; --left) read_value(input, kReferenceType);
    input.number(4);
    CHECK(input.number(2) == 0);
    for (uint64_t left = input.number(2); left != 0; --left) {
      const std::string name = read_string(input);
      cls.fields[name] = read_value(input, input.number(1));
    }
    for (uint64_t left = input.number(2); left != 0; --left)
      cls.declared.push_back({read_string(input), input.number(1)});
  }

  void read_instance(Input& input, Item& instance) {
    instance.cls = read_value(input, kReferenceType);
    Input values{input.bytes(input.number(4))};
    for (Id holder = instance.cls; holder != 0; holder = items.at(holder).super) {
      for (const Field& field : items.at(holder).declared)
        instance.fields[field.name] = read_value(values, field.type);
    }
    CHECK(values.rest.empty());
  }

  std::map<Id, std::string> strings_;
  std::map<Id, std::string> frames_;
};

}  // namespace cortado
