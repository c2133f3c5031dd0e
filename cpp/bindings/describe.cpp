// Tells the build what every binding takes and gives. scripts/engine/types.ts reads this.
#include <span>
#include <string>

#include "bindings/expose.hpp"

namespace mm {
namespace {

val describe_type(const Type& type);

val describe_fields(std::span<const Field> fields) {
  val list = val::array();
  for (int i = 0; const Field& field : fields) {
    val entry = val::object();
    if (field.name != nullptr) entry.set("name", camel_case(field.name));
    entry.set("type", describe_type(*field.type));
    entry.set("optional", field.defaulted || field.type->optional);
    list.set(i++, entry);
  }
  return list;
}

val describe_type(const Type& type) {
  val entry = val::object();
  const std::string script = type.script;
  // TypeScript has each module's types apart, and needs no namespace.
  entry.set("script", script.substr(script.starts_with("model::") ? 7 : 0));
  if (type.element != nullptr) entry.set("element", describe_type(*type.element));
  if (!type.fields.empty()) entry.set("fields", describe_fields(type.fields));
  if (type.names != nullptr) entry.set("names", val::array(type.names()));
  return entry;
}

val describe_bindings() {
  val list = val::array();
  for (int i = 0; const Binding& binding : all_bindings()) {
    val entry = val::object();
    entry.set("name", std::string(binding.name));
    entry.set("parameters", describe_fields(binding.parameters));
    entry.set("result", describe_type(*binding.result));
    list.set(i++, entry);
  }
  return list;
}

}  // namespace

EMSCRIPTEN_BINDINGS(describe) { emscripten::function("describe", describe_bindings); }

}  // namespace mm
