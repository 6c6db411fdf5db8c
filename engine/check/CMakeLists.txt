vkdyno_layer(check
    SOURCES bounds.cpp check_value.cpp checker.cpp device_comparison.cpp difference.cpp expectation.cpp expectations.cpp
            given_expectations.cpp match.cpp output.cpp output_match.cpp reference.cpp rule.cpp sums.cpp
            twin_check.cpp unordered.cpp
    BELOW run
    USES OpenMP::OpenMP_CXX)
vkdyno_embed(vkdyno_check shaders/check/*)
