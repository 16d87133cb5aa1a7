find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(bench_${name} ${source})
  target_link_libraries(bench_${name} PRIVATE glmamp_static benchmark::benchmark_main)
endforeach()
target_include_directories(bench_footprint PRIVATE ${PROJECT_SOURCE_DIR}/tests)

add_executable(bench_interfaces interfaces/interfaces.c)
target_link_libraries(bench_interfaces PRIVATE glmamp::glmamp glmamp_warnings m)
