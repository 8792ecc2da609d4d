#include "runtime/heap/strings.h"

#include "runtime/heap/allocation.h"
#include "runtime/heap/global_handles.h"
#include "runtime/heap/string_contents.h"
#include "tests/vm_fixture.h"

namespace cortado {
namespace {

using Strings = VmTest;

TEST_F(Strings, UseLatin1WheneverItFits) {
  EXPECT_EQ(contents_of(must(new_string(thread, "caf\xc3\xa9"))),
            (StringContents{"caf\xe9", Coder::kLatin1}));
  EXPECT_EQ(contents_of(must(new_string(thread, u"\u00ff"))).coder, Coder::kLatin1);
  EXPECT_EQ(contents_of(must(new_string(thread, u"\u0100"))).coder, Coder::kUtf16);
}

TEST_F(Strings, ConvertNulAndSurrogates) {
  const std::u16string text(u"a\0\U0001F600", 4);
  const std::string encoded = to_modified_utf8(must(new_string(thread, text)));
  EXPECT_EQ(encoded, "a\xc0\x80\xed\xa0\xbd\xed\xb8\x80");
  const Ref<String> decoded = must(new_string(thread, encoded));
  EXPECT_EQ(length_of(decoded), 4);
  EXPECT_EQ(to_utf16(decoded), text);
}

TEST_F(Strings, WithEqualBytesButOtherCodersInternApart) {
  const Handle<String> narrow = thread.root(intern_string(must(new_string(thread, "\x01\x01"))));
  const Ref<String> wide = intern_string(must(new_string(thread, u"\u0101")));
  EXPECT_NE(wide.get(), narrow.raw());
}

TEST_F(Strings, StayInternedWhileThePoolGrowsAndTheyMove) {
  const Handle<String> kept = thread.root(intern_string(must(new_string(thread, "kept string"))));
  for (int number = 0; number < 20000; ++number)
    intern_string(must(new_string(thread, std::to_string(number))));
  collect_fully(thread);
  const Ref<String> found = must(intern_string(thread, Symbol::intern("kept string")));
  EXPECT_EQ(found.get(), kept.raw());
}

TEST_F(Strings, AreNotKeptAliveByThePool) {
  const Handle<Object> weak =
      new_global_handle(intern_string(must(new_string(thread, "dropped"))), Strength::kWeak);
  collect_fully(thread);
  EXPECT_FALSE(weak);
  delete_global_handle(weak, Strength::kWeak);
}

}  // namespace
}  // namespace cortado
