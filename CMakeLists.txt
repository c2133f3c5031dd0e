# Under Emscripten this builds the modules; natively, the core's tests under sanitizers.
# scripts/engine.ts and scripts/test-cpp.ts drive it.
cmake_minimum_required(VERSION 3.20)
project(matrix_memory LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(Eigen3 REQUIRED NO_MODULE)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS cpp/*.cpp)
list(FILTER core_sources EXCLUDE REGEX "/cpp/bindings/[^/]*$")
set(hot_sources ${core_sources})
list(FILTER hot_sources INCLUDE REGEX "kernel\\.cpp$")

# Parsing and instantiating Eigen is most of the work, so a whole build compiles each folder as one
# file. Relative includes let every checkout share the cached objects.
function(compile_by_folder target)
  set_target_properties(${target} PROPERTIES
    UNITY_BUILD ON UNITY_BUILD_MODE GROUP UNITY_BUILD_RELOCATABLE ON)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    get_filename_component(folder ${source} DIRECTORY)
    file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${folder})
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# Fused multiply-adds would round differently from one platform to the next.
add_compile_options(-Wall -Wextra -ffp-contract=off)

add_library(core STATIC ${core_sources})
target_include_directories(core PUBLIC cpp)
target_link_libraries(core PUBLIC Eigen3::Eigen)

if(EMSCRIPTEN)
  option(MM_QUICK_LINK "Rebuild quickly: one object a file, and no WebAssembly optimiser" OFF)

  # The kernels are built for speed, the heavy uses of Eigen for a balance, and the rest for size.
  target_compile_options(core PUBLIC -Oz -msimd128 -fwasm-exceptions -fno-rtti)
  set_source_files_properties(${hot_sources} PROPERTIES COMPILE_OPTIONS "-O2;-fno-lto")
  set_source_files_properties(cpp/matrix.cpp cpp/keys/given_keys.cpp cpp/keys/leverage.cpp
    cpp/keys/analysis/prepare.cpp cpp/keys/analysis/slices.cpp
    cpp/training/attention_learner.cpp PROPERTIES COMPILE_OPTIONS "-Os;-fno-lto")
  set_source_files_properties(cpp/model/threads.cpp PROPERTIES
    COMPILE_OPTIONS "-O2;-fno-lto;-matomics;-mbulk-memory")
  target_compile_definitions(core PUBLIC NDEBUG EIGEN_NO_IO EMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0)

  # The modules share the core and the bindings' machinery. Each links only what it exposes.
  file(GLOB binding_sources CONFIGURE_DEPENDS cpp/bindings/*.cpp)
  set(model_sources ${binding_sources})
  list(FILTER model_sources INCLUDE REGEX "/(model[^/]*|describe|expose|operations|type)\\.cpp$")
  list(FILTER binding_sources EXCLUDE REGEX "/model[^/]*$")
  add_executable(engine ${binding_sources})
  add_executable(model ${model_sources})
  # An excerpt is one file of the engine's bindings. With their names kept, all take its glue.
  set(excerpts pictures sweep experiments training accuracy keys)
  foreach(excerpt IN LISTS excerpts)
    set(sources ${binding_sources})
    list(FILTER sources INCLUDE REGEX "/(${excerpt}|describe|expose|operations|type)\\.cpp$")
    add_executable(${excerpt} ${sources})
  endforeach()
  foreach(module engine ${excerpts})
    target_link_libraries(${module} PRIVATE core -lexports.js)
  endforeach()
  target_link_libraries(model PRIVATE core)
  # The model's memory can be shared, though its libraries are built for one thread: helpers call
  # nothing that needs a lock. Browsers refuse to decode text in shared memory.
  target_link_options(model PRIVATE -Wl,--shared-memory,--no-check-features -sIMPORTED_MEMORY
    -sINITIAL_MEMORY=16MB -sTEXTDECODER=0)
  if(NOT MM_QUICK_LINK)
    target_compile_options(core PUBLIC -flto)
    foreach(target core engine model ${excerpts})
      compile_by_folder(${target})
    endforeach()
  endif()
  target_link_options(core INTERFACE
    $<IF:$<BOOL:${MM_QUICK_LINK}>,-O1,-Oz>
    --bind --no-entry -msimd128 -fwasm-exceptions -fno-rtti -Wno-version-check
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sINCOMING_MODULE_JS_API=instantiateWasm,wasmMemory
    -sASSERTIONS=0 -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH -sMALLOC=emmalloc
    # A content security policy forbids evaluating strings.
    -sDYNAMIC_EXECUTION=0)

  # Eigen's products overflow the default stack, and it vectorises only through SSE headers,
  # which older Emscripten cannot compile.
  if(EMSCRIPTEN_VERSION VERSION_GREATER_EQUAL 3.1.27)
    target_compile_options(core PUBLIC -msse4.2)
    target_link_options(core INTERFACE -sSTACK_SIZE=1MB)
  else()
    target_link_options(core INTERFACE -sTOTAL_STACK=1MB)
    # Here -Oz also turns inlining off, in the kernels too, which makes them 13 times slower.
    target_compile_options(core PUBLIC -sINLINING_LIMIT=0)
  endif()
else()
  find_package(GTest REQUIRED)
  find_package(rapidcheck REQUIRED)

  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  # Checking every pointer that Eigen's templates touch triples compile time, and the address
  # sanitizer already catches the bad ones.
  target_compile_options(core PUBLIC
    -O1 -g1 ${sanitizers} -fno-sanitize=null,alignment,pointer-overflow,object-size,vptr)
  target_link_options(core PUBLIC ${sanitizers})

  # One program a test file, which is quick to rebuild.
  file(GLOB test_sources CONFIGURE_DEPENDS tests/cpp/*_test.cpp)
  foreach(source IN LISTS test_sources)
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE core GTest::gtest_main rapidcheck)
  endforeach()

  # One program for them all, which is quick to build from nothing.
  add_executable(all_tests ${core_sources} ${test_sources})
  foreach(property COMPILE_OPTIONS INCLUDE_DIRECTORIES LINK_OPTIONS)
    set_property(TARGET all_tests PROPERTY ${property} $<TARGET_PROPERTY:core,${property}>)
  endforeach()
  target_link_libraries(all_tests PRIVATE Eigen3::Eigen GTest::gtest_main rapidcheck)
  compile_by_folder(all_tests)

  # The thread sanitizer cannot join the others, so the threaded kernels are built again for it.
  set(threaded_sources ${core_sources})
  list(FILTER threaded_sources INCLUDE REGEX "/cpp/(checks.cpp|(products|model)/[^/]*)$")
  list(FILTER threaded_sources EXCLUDE REGEX "/(calibration|gram_kernel|model|value_search).cpp$")
  add_executable(race_tests ${threaded_sources} tests/cpp/threads_test.cpp)
  set_target_properties(race_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
    UNITY_BUILD_RELOCATABLE ON)
  target_include_directories(race_tests PRIVATE cpp)
  target_compile_options(race_tests PRIVATE -O1 -g1 -fsanitize=thread)
  target_link_options(race_tests PRIVATE -fsanitize=thread)
  target_link_libraries(race_tests PRIVATE GTest::gtest_main)
endif()
