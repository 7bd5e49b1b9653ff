// Uses shaderc.hpp as an engine does. Each line that it prints, `case: facts`, is the same for any correct library.
#include <future>
#include <iostream>
#include <map>
#include <shaderc/shaderc.hpp>

class Includer : public shaderc::CompileOptions::IncluderInterface {
  struct Entry {
    std::string name, content;
    shaderc_include_result result;
  };

  shaderc_include_result* GetInclude(const char* requested, shaderc_include_type, const char*, size_t) override {
    static const std::map<std::string, std::string> files = {{"shade.glsl", "vec4 shade() { return vec4(TINT); }\n"}};
    auto found = files.find(requested);
    auto* entry = found == files.end() ? new Entry{"", "not in the archive", {}} : new Entry{found->first, found->second, {}};
    entry->result = {entry->name.data(), entry->name.size(), entry->content.data(), entry->content.size(), entry};
    return &entry->result;
  }

  void ReleaseInclude(shaderc_include_result* result) override { delete static_cast<Entry*>(result->user_data); }
};

template <typename Result>
static void show(const char* name, const Result& result, bool is_as_expected) {
  std::cout << name << ": status " << result.GetCompilationStatus() << ", " << result.GetNumErrors() << " errors, "
            << result.GetNumWarnings() << " warnings, as expected " << is_as_expected << "\n";
}

static bool contains(const std::string& text, const char* part) { return text.find(part) != std::string::npos; }

int main() {
  const std::string source =
      "#version 450\n#include \"shade.glsl\"\nlayout(location = 0) out vec4 color;\nvoid main() { color = shade(); }\n";
  const auto kind = shaderc_fragment_shader;
  shaderc::Compiler first;
  const shaderc::Compiler compiler(std::move(first));
  shaderc::CompileOptions options;
  options.SetIncluder(std::make_unique<Includer>());
  options.SetTargetEnvironment(shaderc_target_env_vulkan, shaderc_env_version_vulkan_1_3);
  options.AddMacroDefinition("TINT", "0.25");

  const auto module = compiler.CompileGlslToSpv(source, kind, "a.frag", options);
  const std::vector<uint32_t> words(module.begin(), module.end());
  show("module", module, compiler.IsValid() && words.at(0) == 0x07230203 && words.at(1) == 0x10600);

  const auto preprocessed = compiler.PreprocessGlsl(source, kind, "a.frag", options);
  const std::string text(preprocessed.begin(), preprocessed.end());
  show("preprocessed", preprocessed, contains(text, "0.25") && !contains(text, "TINT"));
  const auto again = compiler.CompileGlslToSpv(text, kind, "a.frag");
  show("preprocessed text compiled", again, again.begin() != again.end());

  const auto missing = compiler.CompileGlslToSpv("#version 450\n#include <b>\nvoid main() {}", kind, "b.frag", options);
  const std::string message = missing.GetErrorMessage();
  show("missing include", missing,
       missing.begin() == missing.end() && contains(message, "b.frag:2: error: ") && contains(message, "not in the archive"));

  std::vector<std::future<bool>> variants;
  for (int tint = 2; tint < 8; tint++) {
    variants.push_back(std::async(std::launch::async, [&, tint] {
      shaderc::CompileOptions own(options);
      own.AddMacroDefinition("TINT", std::to_string(tint));
      const auto assembly = compiler.CompileGlslToSpvAssembly(source, kind, "a.frag", own);
      return contains({assembly.begin(), assembly.end()}, ("OpConstant %float " + std::to_string(tint)).c_str());
    }));
  }
  int right = 0;
  for (auto& variant : variants) right += variant.get();
  std::cout << "variants on threads: " << right << " right\n";
}
