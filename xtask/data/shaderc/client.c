/* Calls every function of shaderc.h. Each line that it prints, `case: facts`, is the same for any correct library. */
#define _POSIX_C_SOURCE 200809L
#include <pthread.h>
#include <shaderc/shaderc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define VERSION "#version 450\n"
#define MAIN "void main() {}\n"
#define OUTPUT "layout(location = 0) out vec4 color;\n"
#define SET(option, ...) shaderc_compile_options_set_##option(options, __VA_ARGS__)
#define TURN_ON(option) shaderc_compile_options_set_##option(options)

enum {
  OP_NAME = 5, OP_LINE = 8, OP_EXT_INST = 12, OP_ENTRY_POINT = 15, OP_SPEC_CONSTANT = 50, OP_DECORATE = 71,
  OP_F_NEGATE = 127, LOCATION = 30, BINDING = 33, SET = 34
};

static shaderc_compiler_t compiler;
static shaderc_compile_options_t options;

static void reset_options(void) {
  shaderc_compile_options_release(options);
  options = shaderc_compile_options_initialize();
}

#define FOR_EACH_INSTRUCTION(at, result)                                                \
  for (const uint32_t *at = (const uint32_t*)shaderc_result_get_bytes(result) + 5,      \
                      *end = at - 5 + shaderc_result_get_length(result) / 4;            \
       at < end; at += *at >> 16)

static const char* name_of(shaderc_compilation_result_t result, uint32_t id) {
  FOR_EACH_INSTRUCTION(at, result) {
    if ((*at & 0xffff) == OP_NAME && at[1] == id) return (const char*)(at + 2);
  }
  return "?";
}

static int compare_facts(const void* a, const void* b) { return strcmp(a, b); }

/* What a module shows, in an order that does not depend on the compiler. */
static void print_module(shaderc_compilation_result_t result) {
  static char facts[64][64];
  size_t count = 0;
  int has_lines = 0;
  FOR_EACH_INSTRUCTION(at, result) {
    uint32_t op = *at & 0xffff;
    has_lines |= op == OP_LINE;
    if (op == OP_ENTRY_POINT) snprintf(facts[count++], 64, "entry %u %s", at[1], (const char*)(at + 3));
    if (op == OP_EXT_INST) snprintf(facts[count++], 64, "function %u", at[4]);
    if (op == OP_F_NEGATE) snprintf(facts[count++], 64, "negation");
    if (op == OP_SPEC_CONSTANT) snprintf(facts[count++], 64, "%s = %d", name_of(result, at[2]), (int)at[3]);
    if (op == OP_DECORATE && (at[2] == LOCATION || at[2] == BINDING || at[2] == SET)) {
      const char* key = at[2] == LOCATION ? "location" : at[2] == BINDING ? "binding" : "set";
      snprintf(facts[count++], 64, "%s %s %u", name_of(result, at[1]), key, at[3]);
    }
  }
  qsort(facts, count, sizeof *facts, compare_facts);
  printf(", version %x, lines %d", ((const uint32_t*)shaderc_result_get_bytes(result))[1], has_lines);
  for (size_t i = 0; i < count; i++) printf(", %s", facts[i]);
}

/* Of each message, the place and the severity. The wording is each compiler's own. */
static void print_verdict(shaderc_compilation_result_t result) {
  printf("status %d, %zu errors, %zu warnings", shaderc_result_get_compilation_status(result),
         shaderc_result_get_num_errors(result), shaderc_result_get_num_warnings(result));
  for (const char* line = shaderc_result_get_error_message(result); *line;) {
    char place[64], severity[16];
    if (sscanf(line, "%63s %15s", place, severity) == 2) printf(", %s %s", place, severity);
    line += strcspn(line, "\n");
    line += *line == '\n';
  }
}

static shaderc_compilation_result_t compile(const char* source, shaderc_shader_kind kind) {
  return shaderc_compile_into_spv(compiler, source, strlen(source), kind, "a.glsl", "ignored", options);
}

static void show(const char* name, const char* source, shaderc_shader_kind kind) {
  printf("%s: ", name);
  shaderc_compilation_result_t result = compile(source, kind);
  print_verdict(result);
  if (shaderc_result_get_bytes(result)) print_module(result);
  printf("\n");
  shaderc_result_release(result);
}

static void show_status(const char* name, shaderc_compilation_result_t result) {
  printf("%s: status %d, %zu bytes\n", name, shaderc_result_get_compilation_status(result),
         shaderc_result_get_length(result));
  shaderc_result_release(result);
}

static void stages(void) {
  const char* source = "#version 460\n#extension GL_EXT_ray_tracing : enable\n#extension GL_EXT_mesh_shader : enable\n"
                       "#if defined GL_GEOMETRY_SHADER\nlayout(points) in; layout(points, max_vertices = 1) out;\n"
                       "#elif defined GL_TESSELLATION_CONTROL_SHADER\nlayout(vertices = 3) out;\n"
                       "#elif defined GL_TESSELLATION_EVALUATION_SHADER\nlayout(triangles) in;\n"
                       "#elif defined GL_MESH_SHADER_EXT\nlayout(points, max_vertices = 1, max_primitives = 1) out;\n"
                       "#endif\n" MAIN;
  SET(target_env, shaderc_target_env_vulkan, shaderc_env_version_vulkan_1_2);
  for (int kind = 0; kind <= shaderc_glsl_default_mesh_shader; kind++) {
    char name[32];
    snprintf(name, sizeof name, "kind %d", kind);
    if (kind == shaderc_glsl_infer_from_source || kind == shaderc_spirv_assembly) {
      show_status(name, compile(VERSION MAIN, (shaderc_shader_kind)kind));
    } else {
      /* Only mesh and task shaders may ask for their extension. */
      char* own = strdup(source);
      if (kind < shaderc_task_shader) memcpy(strstr(own, "#extension GL_EXT_mesh"), "//", 2);
      show(name, own, (shaderc_shader_kind)kind);
      free(own);
    }
  }
  const char* fragment = VERSION "#pragma shader_stage(fragment)\n" MAIN;
  show("pragma alone", fragment, shaderc_glsl_infer_from_source);
  show("pragma beats a default", fragment, shaderc_glsl_default_vertex_shader);
  show("a forced stage beats the pragma", fragment, shaderc_vertex_shader);
  show_status("wrong pragma", compile(VERSION "#pragma shader_stage(frog)\n" MAIN, shaderc_glsl_infer_from_source));
}

static void messages(void) {
  const char* doubtful = VERSION "#extension GL_NO_such : warn\n" MAIN;
  show("errors", VERSION "void main() {\nx = 1;\ny = 2;\n}", shaderc_vertex_shader);
  show("line directive", VERSION "#line 70\n#error stop\n" MAIN, shaderc_vertex_shader);
  show_status("no main", compile(VERSION, shaderc_vertex_shader));
  show_status("empty", compile("", shaderc_vertex_shader));
  show_status("no name", shaderc_compile_into_spv(compiler, "", 0, shaderc_vertex_shader, NULL, "main", NULL));
  show("warning", doubtful, shaderc_vertex_shader);
  TURN_ON(warnings_as_errors);
  show("warning as error", doubtful, shaderc_vertex_shader);
  TURN_ON(suppress_warnings);
  TURN_ON(warnings_as_errors);
  show("warning suppressed", doubtful, shaderc_vertex_shader);
}

static void macros_and_clones(void) {
  const char* source = VERSION "layout(constant_id = 0) const int n = EMPTY N;\nvoid main() { gl_PointSize = n; }";
  shaderc_compile_options_add_macro_definition(options, "EMPTY", 5, NULL, 0);
  shaderc_compile_options_add_macro_definition(options, "N", 1, "1", 1);
  shaderc_compile_options_t first = options;
  options = shaderc_compile_options_clone(first);
  shaderc_compile_options_add_macro_definition(options, "NOT", 1, "234", 2);
  show("macro replaced in a clone", source, shaderc_vertex_shader);
  shaderc_compile_options_release(options);
  options = first;
  show("macro kept in the original", source, shaderc_vertex_shader);
  shaderc_compile_options_release(shaderc_compile_options_clone(NULL));
}

static void versions(void) {
  for (uint32_t minor = 0; minor <= 4; minor++) {
    char name[32];
    snprintf(name, sizeof name, "vulkan 1.%u", minor);
    SET(target_env, shaderc_target_env_vulkan, shaderc_env_version_vulkan_1_0 + (minor << 12));
    show(name, VERSION MAIN, shaderc_vertex_shader);
  }
  SET(target_env, shaderc_target_env_vulkan, shaderc_env_version_opengl_4_5);
  show_status("version of another environment", compile(VERSION MAIN, shaderc_vertex_shader));
  SET(target_env, shaderc_target_env_opengl_compat, 0);
  show_status("compatibility", compile(VERSION MAIN, shaderc_vertex_shader));
  SET(target_env, shaderc_target_env_opengl, 0);
  show("opengl", VERSION "layout(location = 3) uniform vec4 u;\nvoid main() { gl_Position = u; }", shaderc_vertex_shader);
  SET(target_env, shaderc_target_env_vulkan, shaderc_env_version_vulkan_1_1);
  SET(target_spirv, shaderc_spirv_version_1_4);
  SET(forced_version_profile, 310, shaderc_profile_es);
  show("forced versions", "#if __VERSION__ == 310 && defined GL_ES\n" MAIN "#endif\n", shaderc_compute_shader);

  unsigned version, revision;
  shaderc_get_spv_version(&version, &revision);
  printf("latest SPIR-V: %x %u\n", version, revision);
  const char* texts[] = {"450", "450core", "310 es", "100es", "330compatibility", "451", "es", "450Core", ""};
  for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
    int number;
    shaderc_profile profile;
    bool is_read = shaderc_parse_version_profile(texts[i], &number, &profile);
    printf("parse '%s': %d %d\n", texts[i], is_read ? number : -1, is_read ? (int)profile : -1);
  }
}

static void bindings(void) {
  const char* source = VERSION "in vec2 uv; out vec4 color; uniform sampler2D both; uniform texture2D map;\n"
                       "uniform sampler near; layout(rgba8) uniform image2D canvas; uniform U { vec4 a; } u;\n"
                       "buffer B { vec4 a; } b; layout(set = 1, binding = 2) uniform V { vec4 a; } v;\n"
                       "void main() { color = texture(both, uv) + texture(sampler2D(map, near), uv)\n"
                       "  + imageLoad(canvas, ivec2(0)) + u.a + b.a + v.a; }";
  show_status("no numbers", compile(source, shaderc_fragment_shader));
  SET(hlsl_io_mapping, true);
  show("HLSL's mapping alone", VERSION "layout(binding = 3) uniform sampler2D s;\n" MAIN, shaderc_fragment_shader);
  SET(hlsl_io_mapping, false);
  SET(auto_bind_uniforms, true);
  SET(auto_map_locations, true);
  show("automatic numbers", source, shaderc_fragment_shader);
  for (int kind = 0; kind <= shaderc_uniform_kind_unordered_access_view; kind++) {
    SET(binding_base, (shaderc_uniform_kind)kind, 10 + 10 * kind);
  }
  SET(binding_base_for_stage, shaderc_vertex_shader, shaderc_uniform_kind_image, 100);
  SET(binding_base_for_stage, shaderc_fragment_shader, shaderc_uniform_kind_buffer, 200);
  show("binding bases", source, shaderc_fragment_shader);
  SET(source_language, shaderc_source_language_glsl);
  SET(hlsl_offsets, false);
  SET(auto_combined_image_sampler, false);
  SET(hlsl_functionality1, true);
  SET(hlsl_16bit_types, true);
  SET(hlsl_register_set_and_binding, "t0", "4", "5");
  SET(hlsl_register_set_and_binding_for_stage, shaderc_fragment_shader, "b0", "6", "7");
  SET(preserve_bindings, true);
  SET(max_id_bound, 5);
  show("options without a bearing", source, shaderc_fragment_shader);
}

static void code(void) {
  const char* source = VERSION "layout(location = 0) in vec4 v;\nvoid main() { gl_Position = max(v, v.yxwz); }";
  show("plain", source, shaderc_vertex_shader);
  SET(optimization_level, shaderc_optimization_level_performance);
  show("optimized", source, shaderc_vertex_shader);
  TURN_ON(generate_debug_info);
  show("debug", source, shaderc_vertex_shader);
  reset_options();
  SET(nan_clamp, true);
  show("nan clamp", source, shaderc_vertex_shader);
  SET(invert_y, true);
  show("invert y", source, shaderc_vertex_shader);
  SET(vulkan_rules_relaxed, true);
  SET(auto_bind_uniforms, true);
  show("relaxed", VERSION OUTPUT "uniform vec4 tint;\nvoid main() { color = tint; }", shaderc_fragment_shader);
}

static void limits(void) {
  for (int limit = 0; limit <= shaderc_limit_max_dual_source_draw_buffers_ext; limit++) {
    SET(limit, (shaderc_limit)limit, 100 + limit);
  }
  show("limits as constants",
       VERSION "layout(constant_id = 0) const int a = gl_MaxDrawBuffers;\n"
               "layout(constant_id = 1) const int b = gl_MaxComputeWorkGroupSize.y;\n"
               "layout(constant_id = 2) const int c = gl_MaxSamples;\nshared int s; void main() { s = a + b + c; }",
       shaderc_compute_shader);
  show("past a limit", VERSION "layout(local_size_x = 200) in;\n" MAIN, shaderc_compute_shader);
}

static const char* const FILES[][2] = {
    {"outer", "#include <inner>\n"}, {"inner", "#define INNER 5\n"}, {"bad", "\nvoid f() { x = 1; }\n"}};
static int unreleased;
static pthread_t main_thread;

static shaderc_include_result* resolve(void* count, const char* requested, int type, const char* requester, size_t depth) {
  printf("[%s %d from %s at %zu, own thread %d] ", requested, type, requester, depth,
         pthread_equal(pthread_self(), main_thread) != 0);
  shaderc_include_result* result = calloc(1, sizeof *result);
  const char* content = "there is no such file";
  result->source_name = "";
  for (size_t i = 0; i < sizeof FILES / sizeof *FILES; i++) {
    if (strcmp(requested, FILES[i][0]) == 0) result->source_name = FILES[i][0], content = FILES[i][1];
  }
  /* Without a final zero, so that valgrind sees a read past the length. */
  result->source_name_length = strlen(result->source_name);
  result->content_length = strlen(content);
  result->content = result->user_data = memcpy(malloc(strlen(content)), content, strlen(content));
  ++*(int*)count;
  return result;
}

static void release(void* count, shaderc_include_result* result) {
  --*(int*)count;
  free(result->user_data);
  free(result);
}

static void includes(void) {
  const char* source = VERSION "#include \"outer\"\nlayout(constant_id = 0) const int n = INNER;\n"
                       "void main() { gl_PointSize = n; }";
  show("no callbacks", VERSION "#include \"outer\"\n" MAIN, shaderc_vertex_shader);
  SET(include_callbacks, resolve, release, &unreleased);
  show("nested includes", source, shaderc_vertex_shader);
  show("missing include", VERSION "#include \"none\"\n" MAIN, shaderc_vertex_shader);
  show("error in an include", VERSION "#include <bad>\n" MAIN, shaderc_vertex_shader);

  printf("preprocessed: ");
  shaderc_compilation_result_t result = shaderc_compile_into_preprocessed_text(
      compiler, source, strlen(source), shaderc_vertex_shader, "a.glsl", "main", options);
  const char* text = shaderc_result_get_bytes(result);
  printf("ends in a zero %d\n", strlen(text) == shaderc_result_get_length(result));
  reset_options();
  show("preprocessed text compiled", text, shaderc_vertex_shader);
  shaderc_result_release(result);
  printf("unreleased includes: %d\n", unreleased);
}

static void texts(void) {
  const char* source = VERSION OUTPUT "void main() { color = vec4(0.5); }";
  shaderc_compilation_result_t result =
      shaderc_compile_into_spv_assembly(compiler, source, strlen(source), shaderc_fragment_shader, "a", "main", NULL);
  const char* text = shaderc_result_get_bytes(result);
  printf("assembly: %.8s %d %d\n", text, strstr(text, "OpDecorate %color Location 0\n") != NULL,
         strstr(text, "%float_0_5 = OpConstant %float 0.5\n") != NULL);
  shaderc_result_release(result);

  result = shaderc_compile_into_preprocessed_text(compiler, "#version 450\nword and more", 17,
                                                  shaderc_glsl_infer_from_source, "a", "main", NULL);
  text = shaderc_result_get_bytes(result);
  printf("preprocessed without a stage, to a length: %d %d\n", strstr(text, "word") != NULL, strstr(text, "and") != NULL);
  shaderc_result_release(result);

  result = shaderc_assemble_into_spv(compiler, "nonsense", 8, NULL);
  printf("assembling nonsense: fails %d, says why %d\n", shaderc_result_get_compilation_status(result) != 0,
         *shaderc_result_get_error_message(result) != 0);
  shaderc_result_release(result);
}

/* Returns the source if each of many modules has its constant. */
static void* compile_often(void* source) {
  for (int round = 0; round < 8; round++) {
    shaderc_compilation_result_t result = compile(source, shaderc_vertex_shader);
    uint32_t found = 0;
    FOR_EACH_INSTRUCTION(at, result) {
      if ((*at & 0xffff) == OP_SPEC_CONSTANT) found = at[3];
    }
    shaderc_result_release(result);
    if (found != (uint32_t)atoi(strstr(source, "n = ") + 4)) return NULL;
  }
  return source;
}

static void threads(void) {
  enum { COUNT = 8 };
  pthread_t threads[COUNT];
  char sources[COUNT][128];
  int right = 0;
  for (int i = 0; i < COUNT; i++) {
    snprintf(sources[i], 128, VERSION "layout(constant_id = 0) const int n = %d; void main() { gl_PointSize = n; }", i + 1);
    pthread_create(&threads[i], NULL, compile_often, sources[i]);
  }
  for (int i = 0; i < COUNT; i++) {
    void* answer;
    pthread_join(threads[i], &answer);
    right += answer != NULL;
  }
  printf("threads on one compiler: %d right\n", right);
}

int main(void) {
  void (*groups[])(void) = {stages, messages, macros_and_clones, versions, bindings, code, limits, includes, texts, threads};
  main_thread = pthread_self();
  compiler = shaderc_compiler_initialize();
  for (size_t i = 0; i < sizeof groups / sizeof *groups; i++) {
    reset_options();
    groups[i]();
  }
  shaderc_compilation_result_t result = compile(VERSION MAIN, shaderc_vertex_shader);
  shaderc_compile_options_release(options);
  shaderc_compiler_release(compiler);
  printf("a result outlives its compiler: %x\n", *(const uint32_t*)shaderc_result_get_bytes(result));
  shaderc_result_release(result);
  return 0;
}
