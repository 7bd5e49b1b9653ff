/* For each shader that is named, prints the milliseconds of a second compilation, or -1 if it fails.
 * The arguments are pairs of a `shaderc_shader_kind` and a path. */
#define _POSIX_C_SOURCE 200809L
#include <shaderc/shaderc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* The length is -1 for a file that can't be read. */
static char* read_file(const char* path, ssize_t* length) {
  char* text = NULL;
  size_t capacity = 0;
  FILE* file = fopen(path, "rb");
  *length = file ? getdelim(&text, &capacity, 0, file) : -1;
  if (file) fclose(file);
  return text;
}

static shaderc_include_result* resolve(void* unused, const char* requested, int type, const char* requester, size_t depth) {
  (void)unused, (void)type, (void)depth;
  const char* slash = strrchr(requester, '/');
  char* path = malloc(strlen(requester) + strlen(requested) + 1);
  sprintf(path, "%.*s%s", slash ? (int)(slash + 1 - requester) : 0, requester, requested);
  ssize_t length;
  char* text = read_file(path, &length);
  shaderc_include_result* result = malloc(sizeof *result);
  *result = (shaderc_include_result){path, length < 0 ? 0 : strlen(path), text ? text : strdup(""), length < 0 ? 0 : length, NULL};
  return result;
}

static void release(void* unused, shaderc_include_result* result) {
  (void)unused;
  free((void*)result->source_name);
  free((void*)result->content);
  free(result);
}

static double milliseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

int main(int count, char** arguments) {
  shaderc_compiler_t compiler = shaderc_compiler_initialize();
  shaderc_compile_options_t options = shaderc_compile_options_initialize();
  shaderc_compile_options_set_target_env(options, shaderc_target_env_vulkan, shaderc_env_version_vulkan_1_2);
  shaderc_compile_options_set_include_callbacks(options, resolve, release, NULL);
  for (int pass = 0; pass < 2; pass++) {
    for (int i = 1; i + 1 < count; i += 2) {
      ssize_t length;
      char* text = read_file(arguments[i + 1], &length);
      double start = milliseconds();
      shaderc_compilation_result_t result = shaderc_compile_into_spv(
          compiler, text ? text : "", length < 0 ? 0 : length, atoi(arguments[i]), arguments[i + 1], "main", options);
      bool is_compiled = shaderc_result_get_compilation_status(result) == shaderc_compilation_status_success;
      shaderc_result_release(result);
      if (pass == 1) printf("%f\n", is_compiled ? milliseconds() - start : -1);
      free(text);
    }
  }
  shaderc_compile_options_release(options);
  shaderc_compiler_release(compiler);
  return 0;
}
