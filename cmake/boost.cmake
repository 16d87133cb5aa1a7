# glmamp_boost: Boost's headers, through a folder of their own. A compiler with its own sysroot, such as conda's, must
# not find the system's C headers beside them.
find_path(GLMAMP_BOOST boost/math/tools/toms748_solve.hpp REQUIRED DOC "The folder that holds boost/")
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/boost-headers)
file(CREATE_LINK ${GLMAMP_BOOST}/boost ${PROJECT_BINARY_DIR}/boost-headers/boost SYMBOLIC)
add_library(glmamp_boost INTERFACE)
target_include_directories(glmamp_boost SYSTEM INTERFACE ${PROJECT_BINARY_DIR}/boost-headers)
