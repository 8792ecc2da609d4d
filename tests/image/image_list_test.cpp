#include "image/image_list.h"

#include <gtest/gtest.h>

namespace cortado {
namespace {

std::vector<ImageList> parsed(std::string_view text) {
  return parse_image_lists(text).value_or(std::vector<ImageList>());
}

TEST(ImageLists, HoldClassesMethodsAndReceiversByRun) {
  const std::vector<ImageList> lists = parsed(
      "run\nclass a/A loaded\nclass a/B linked\nmethod f ()V\nmethod g (I)J 2 17\nreceiver 5 a/C\n"
      "run\nclass a/D linked\n");
  ASSERT_EQ(lists.size(), 2);
  ASSERT_EQ(lists[0].classes.size(), 2);
  EXPECT_EQ(lists[0].classes[0].name, "a/A");
  EXPECT_FALSE(lists[0].classes[0].is_linked);
  const ListedClass& linked = lists[0].classes[1];
  EXPECT_TRUE(linked.is_linked);
  ASSERT_EQ(linked.methods.size(), 2);
  EXPECT_TRUE(linked.methods[0].idle_sites.empty());
  const ListedMethod& method = linked.methods[1];
  EXPECT_EQ(method.name, "g");
  EXPECT_EQ(method.descriptor, "(I)J");
  EXPECT_EQ(method.idle_sites, (std::vector<uint32_t>{2, 17}));
  EXPECT_EQ(method.receivers, (decltype(method.receivers){{5, "a/C"}}));
  ASSERT_EQ(lists[1].classes.size(), 1);
  EXPECT_EQ(lists[1].classes[0].name, "a/D");
}

TEST(ImageLists, HoldHandlersAsTheBytesOfTheirRuns) {
  std::string digits(2 * sizeof(cortado::Run), '0');
  digits.replace(2 * offsetof(cortado::Run, length), 2, "02");
  digits.replace(2 * offsetof(cortado::Run, forwarded), 2, "1f");
  const std::vector<ImageList> lists = parsed("run\nhandler " + digits);
  ASSERT_EQ(lists.size(), 1);
  ASSERT_EQ(lists[0].handlers.size(), 1);
  EXPECT_EQ(lists[0].handlers[0].length, 2);
  EXPECT_EQ(lists[0].handlers[0].forwarded[0], 0x1f);
  digits.back() = 'g';
  EXPECT_FALSE(parse_image_lists("run\nhandler " + digits));
}

TEST(ImageLists, AreRefusedWholeForOneMalformedLine) {
  for (const std::string_view text :
       {"class A linked", "run\nclass A", "run\nclass A ready", "run\nmethod f ()V", "run\nfield x",
        "run\nclass A linked\nmethod f ()V 1 x", "run\nclass A linked\nreceiver 1 B",
        "run\nclass A linked\nmethod f ()V\nreceiver B", "run\nhandler 00", "run\n\nrun"}) {
    EXPECT_FALSE(parse_image_lists(text)) << text;
  }
}

}  // namespace
}  // namespace cortado
