// Compiles {fmt} into this library, so that the VM loads no libfmt.so at start-up.
#include <fmt/format-inl.h>

// The templates that <fmt/core.h> and <fmt/format.h> expect a compiled library to provide.
template void fmt::detail::vformat_to<char>(buffer<char>&, basic_string_view<char>,
                                            basic_format_args<fmt::format_context>, locale_ref);
template void fmt::detail::buffer<char>::append(const char*, const char*);
template auto fmt::detail::dragonbox::to_decimal(float) noexcept -> decimal_fp<float>;
template auto fmt::detail::dragonbox::to_decimal(double) noexcept -> decimal_fp<double>;
template auto fmt::detail::thousands_sep_impl<char>(locale_ref) -> thousands_sep_result<char>;
template char fmt::detail::decimal_point_impl<char>(locale_ref);
