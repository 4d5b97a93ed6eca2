project('tlafuzz', 'c', version: '0.2.0', license: 'Apache-2.0', meson_version: '>=0.61',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized', 'b_lundef=false'])

cc = meson.get_compiler('c')
add_project_arguments('-D_GNU_SOURCE', '-DTLAFUZZ_VERSION="@0@"'.format(meson.project_version()),
  cc.get_supported_arguments('-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wvla',
    '-Wno-missing-field-initializers', '-ftree-vectorize'), language: 'c')
if get_option('b_sanitize') != 'none'
  add_project_arguments('-DTLAFUZZ_SANITIZED', '-fno-sanitize-recover=all', language: 'c')
endif

includes = include_directories('.', 'src')
data_dir = get_option('datadir') / 'tlafuzz'
inih = dependency('inih')
glib = dependency('glib-2.0', include_type: 'system')
libraries = [inih, glib, dependency('sqlite3', version: '>=3.35'), dependency('libcjson'),
  dependency('libxml-2.0', include_type: 'system'), cc.find_library('m')]
own_coverage = get_option('parser_fuzzers') ? ['-fsanitize=fuzzer-no-link'] : []

subdir('src')
subdir('mutators')

# Nothing is built while an include runs back up.
layers = custom_target('layers', output: 'layers-checked.h', build_always_stale: true,
  command: [find_program('scripts/check-layers'), meson.project_source_root(), '@OUTPUT@'], build_by_default: true)

core = static_library('tlafuzz', core_sources, edit_sources, layers, include_directories: includes,
  c_args: own_coverage, dependencies: libraries, gnu_symbol_visibility: 'hidden', pic: true)
core_dep = declare_dependency(link_with: core, include_directories: includes, dependencies: libraries)

# The programs find these beside themselves, so all are built in the top folder.
jar_dir = get_option('jar_dir')
worker = custom_target('worker', input: java_sources, output: 'tlafuzz-worker.jar',
  command: [find_program('scripts/build-worker'), '@OUTPUT@', jar_dir / 'asm.jar', jar_dir / 'asm-tree.jar', '@INPUT@'],
  build_by_default: true, install: true, install_dir: data_dir)
configure_file(input: 'corpus-config/known-defects.ini', output: 'known-defects.ini', copy: true, install_dir: data_dir)
custom_target('reproducers', output: 'reproducers', build_by_default: true,
  command: ['ln', '-sfn', meson.project_source_root() / 'corpus-config/reproducers', '@OUTPUT@'])
install_subdir('corpus-config/reproducers', install_dir: data_dir)

tlafuzz = executable('tlafuzz', cli_sources, dependencies: core_dep, install: true)
executable('tla_target', 'fuzz/tla_target.c', 'fuzz/afl_server.c', 'fuzz/host.c', dependencies: core_dep, install: true)
shared_module('tla_mutator', afl_adapter, link_with: core, include_directories: includes, dependencies: [inih, glib],
  gnu_symbol_visibility: 'hidden', install: true, install_dir: data_dir)
custom_target('seeds', output: 'seeds', command: [tlafuzz, 'init', '--seeds-only', '@OUTPUT@'],
  env: {'TLA_FUZZ_CONFIG': ''}, build_by_default: true, install: true, install_dir: data_dir)

# Coverage comes from the checkers, so this target needs libFuzzer's library and no instrumentation.
engine = get_option('fuzzing_engine').split()
clang = find_program('clang', required: false)
if engine.length() == 0 and cc.get_id() == 'clang' and cc.links(
    'int LLVMFuzzerTestOneInput(void) { return 0; }', args: '-fsanitize=fuzzer', name: 'libFuzzer')
  engine = ['-fsanitize=fuzzer']
elif engine.length() == 0 and clang.found()
  archive = run_command(clang, '-print-file-name=libclang_rt.fuzzer-@0@.a'.format(host_machine.cpu_family()),
    check: false).stdout().strip()
  engine = import('fs').is_file(archive) ? [archive, '-lstdc++', '-lm', '-pthread'] : []
endif
if engine.length() > 0
  as_cpp = get_option('fuzzing_engine') != '' and add_languages('cpp', native: false)
  executable('tla_target_libfuzzer', 'fuzz/tla_target_libfuzzer.c', 'fuzz/host.c', libfuzzer_adapter, dependencies: core_dep,
    link_args: engine, link_language: as_cpp ? 'cpp' : 'c', install: true)
else
  warning('libFuzzer was not found, so tla_target_libfuzzer is not built')
endif

if get_option('parser_fuzzers')
  foreach name : ['codec', 'reference', 'tlc_output', 'apalache_output']
    executable('fuzz_' + name, 'fuzz/fuzz_' + name + '.c', 'fuzz/own_targets.c', 'tests/recording.c',
      dependencies: core_dep, c_args: own_coverage, link_args: engine)
  endforeach
endif

install_data('scripts/get-checkers', install_dir: get_option('bindir'), rename: 'tlafuzz-get-checkers', install_mode: 'rwxr-xr-x')
install_subdir('corpus-config', install_dir: data_dir)
install_subdir('docs', install_dir: get_option('datadir') / 'doc/tlafuzz')
install_data('README.md', 'LICENSE', install_dir: get_option('datadir') / 'doc/tlafuzz')

if not get_option('tests').disabled()
  executable('tlafuzz-bench', 'bench/main.c', 'bench/checkers.c', 'bench/mutation.c', 'bench/scaling.c',
    dependencies: core_dep)
endif
cmocka = dependency('cmocka', required: get_option('tests'))
if cmocka.found()
  subdir('tests')
endif
