// The grammar of the command line of `java`, as java(1) gives it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cortado::lab {

// Whether the JVM's options end at this word: a class, a source file, -jar or -m.
bool starts_main(std::string_view word);

// Whether the option's value is the next word, as that of -cp is.
bool takes_next_word(std::string_view option);

// Whether `java` has an option of this name, which starts with two dashes.
bool is_long_java_option(std::string_view name);

// Splits text as an @argfile: at white space outside quotes, with # comments, and with backslash
// escapes inside quotes.
std::vector<std::string> split_words(std::string_view text);

// Words with spaces between, in quotes where split_words would need them.
std::string join_words(const std::vector<std::string>& words);

}  // namespace cortado::lab
