// Classes made by hand, for tests that load no class files.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "object/class.h"
#include "object/loader_data.h"
#include "object/method_area.h"
#include "support/check.h"

namespace cortado {

struct WithMethodArea {
  WithMethodArea() { CHECK(reserve_method_area(4 * MiB)); }
};

class TestClasses : WithMethodArea {
 public:
  Class& object() { return *object_; }
  Class& cloneable() { return *cloneable_; }
  LoaderData& loader() { return loader_; }

  // Has the fields of its superclass.
  Class& subclass(std::string_view name, Class& super, std::initializer_list<Class*> interfaces = {}) {
    Class& cls = make(name, &super, interfaces);
    cls.shape = super.shape;
    cls.instance_size = super.instance_size;
    cls.ref_offsets = super.ref_offsets;
    enter_display(cls, super);
    return cls;
  }

  Class& interface(std::string_view name, std::initializer_list<Class*> supers = {}) {
    Class& cls = make(name, object_, supers);
    cls.flags.bits = kAccInterface;
    cls.display[0] = object_;
    return cls;
  }

  Class& primitive(BasicType type) {
    Class& cls = make(java_name(type), nullptr, {});
    cls.primitive_type = type;
    return cls;
  }

  Class& array_of(Class& component) {
    if (Class* existing = component.array_class) return *existing;
    Class& cls = make("[" + std::string(component.name.view()), object_, {cloneable_});
    cls.component = &component;
    cls.shape = component.is_primitive() ? Shape::kPrimitiveArray : Shape::kObjectArray;
    cls.element_shift = std::countr_zero(size_in_bytes(component.primitive_type));
    cls.instance_size = static_cast<uint32_t>(ArrayLayout::elements(component.primitive_type));
    enter_display(cls, component.super != nullptr ? array_of(*component.super) : *object_,
                  component.is_primitive() || component.display_index != Class::kNotInDisplay);
    component.array_class = &cls;
    return cls;
  }

  void set_layout(Class& cls, uint32_t size, const std::vector<ByteOffset>& ref_offsets) {
    cls.instance_size = size;
    cls.ref_offsets = loader_.arena().copy(std::span(ref_offsets));
  }

  void set_fields(Class& cls, std::initializer_list<std::pair<std::string_view, ByteOffset>> fields) {
    cls.fields = loader_.arena().make_array<Field>(fields.size());
    Field* field = cls.fields.data();
    for (const auto& [name, offset] : fields) {
      field->name = Symbol::intern(name);
      (field++)->offset = offset;
    }
  }

 private:
  Class& make(std::string_view name, Class* super, std::initializer_list<Class*> interfaces) {
    Class& cls = *loader_.arena().make<Class>();
    cls.name = Symbol::intern(name);
    cls.super = super;
    cls.interfaces = loader_.arena().copy(std::span(interfaces));
    cls.loader = &loader_;
    cls.group = &loader_;
    return cls;
  }

  Class* make_object() {
    Class& cls = make("java/lang/Object", nullptr, {});
    cls.instance_size = Header::kSize;
    cls.display_index = 0;
    cls.display[0] = &cls;
    return &cls;
  }

  static void enter_display(Class& cls, const Class& parent, bool may_be_primary = true) {
    std::ranges::copy(parent.display, cls.display);
    if (!may_be_primary || parent.display_index + 1 >= Class::kDisplaySize) return;
    cls.display_index = parent.display_index + 1;
    cls.display[cls.display_index] = &cls;
  }

  LoaderData loader_;
  Class* object_ = make_object();
  Class* cloneable_ = &interface("java/lang/Cloneable");
};

}  // namespace cortado
