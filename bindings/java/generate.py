"""Writes the Java sources that follow from the library's tables and from SWIG's CApi.java.

usage: generate.py LIBRARY FOLDER, where FOLDER holds CApi.java and receives, for each handle,
  XOptions, XResults  interfaces with a typed, documented method for each row of its tables;
  XCalls              its C functions behind the interface Calls, under the names that handles share;
and an enum for each option that is a choice.
"""

import ctypes
import html
import itertools
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple


class Row(NamedTuple):
    name: str
    type: str
    range: str
    default: str
    description: str


class Function(NamedTuple):
    returns: str
    name: str
    parameters: list[tuple[str, str]]


# For each type of the tables: the parameter and the argument of a setter, and the type and the body of a getter.
SETTERS = {
    "number": ("double", "value"),
    "integer": ("long", "Checks.exact({name}, value)"),
    "flag": ("boolean", "value ? 1 : 0"),
    "vector": ("double...", "value"),
    "text": ("{enum}", "value.toString()"),
}
GETTERS = {
    "number": ("double", "number({name})"),
    "integer": ("long", "(long) number({name})"),
    "flag": ("boolean", "number({name}) != 0"),
    "vector": ("double[]", "vector({name})"),
    "text": ("String", "text({name})"),
}


def read_table(library: ctypes.CDLL, table: str) -> Iterator[Row]:
    entry = library.glmamp_table_entry
    entry.argtypes = [ctypes.c_char_p, ctypes.c_int64, ctypes.c_char_p]
    entry.restype = ctypes.c_char_p
    for index in itertools.count():
        fields = [entry(table.encode(), index, field.encode()) for field in Row._fields]
        if fields[0] is None:
            return
        yield Row(*(field.decode() for field in fields))


def read_functions(source: str) -> list[Function]:
    found = re.findall(r"public static (\S+) (glmamp_\w+)\((.*?)\)", source)
    return [Function(returns, name, re.findall(r"([\w\[\]]+) (\w+)", listed)) for returns, name, listed in found]


def class_name(name: str) -> str:
    return "".join(word.capitalize() for word in name.split("_"))


def method_name(name: str) -> str:
    name = name[0].lower() + name[1:]
    return re.sub(r"_(.)", lambda match: match[1].upper(), name)


def prose(text: str) -> str:
    """Javadoc for a description, with the names of other options and results spelt as their methods."""
    escaped = html.escape(text, quote=False).replace("*/", "*&#47;")
    return re.sub(r"\b[a-z][a-z0-9]+(_[a-z0-9]+)+\b", lambda match: f"{{@code {method_name(match[0])}}}", escaped)


def setter(row: Row) -> str:
    names = {"name": f'"{row.name}"', "enum": class_name(row.name)}
    parameter, argument = (part.format(**names) for part in SETTERS[row.type])
    ranges = {"flag": "true or false", "text": "one of " + row.range.replace("|", ", ")}
    allowed = ranges.get(row.type, "in " + row.range)
    default = {"0": "false", "1": "true"}.get(row.default) if row.type == "flag" else row.default
    return f"""
  /**
   * {prose(row.description)}
   *
   * @param value {allowed}{f"; the default is {default}" if default else ""}
   * @return this
   */
  default S {method_name(row.name)}({parameter} value) {{
    return set("{row.name}", {argument});
  }}
"""


def getter(row: Row) -> str:
    returns, body = GETTERS[row.type]
    return f"""
  /**
   * {prose(row.description)}
   *
   * @return the result {{@code {row.name}}}
   */
  default {returns} {method_name(row.name)}() {{
    return {body.format(name=f'"{row.name}"')};
  }}
"""


def options_interface(handle: str, rows: list[Row]) -> str:
    return f"""/**
 * The {handle.replace("_", " ")} options.
 *
 * @param <S> the type that the setters return
 */
public interface {class_name(handle)}Options<S> extends Options<S> {{{"".join(map(setter, rows))}}}
"""


def results_interface(handle: str, rows: list[Row]) -> str:
    methods = "".join(getter(row) for row in rows if row.name != "outcome")  # Handle has it as an enum
    return f"""/** The {handle.replace("_", " ")} results. */
public interface {class_name(handle)}Results extends Results {{{methods}}}
"""


def choice_enum(option: str, choices: list[str]) -> str:
    constants = ",\n".join(f'  /** The choice "{choice}". */\n  {choice.upper()}' for choice in dict.fromkeys(choices))
    return f"""/** The choices of the option {{@code {option}}}. */
public enum {class_name(option)} {{
{constants};

  /** {{@return the library's name for this choice}} */
  @Override
  public String toString() {{
    return name().toLowerCase(java.util.Locale.ROOT);
  }}
}}
"""


def signature(verb: str, function: Function) -> str:
    listed = ", ".join(f"{kind} {name}" for kind, name in function.parameters)
    return f"{function.returns} {method_name(verb)}({listed})"


def calls_interface(shared: dict[str, Function]) -> str:
    body = "{ throw new UnsupportedOperationException(); }"
    methods = "".join(f"  default {signature(verb, function)} {body}\n" for verb, function in shared.items())
    return f"interface Calls {{\n{methods}}}\n"


def calls_class(handle: str, verbs: dict[str, Function]) -> str:
    methods = ""
    for verb, function in verbs.items():
        call = f"CApi.{function.name}({', '.join(name for _, name in function.parameters)})"
        keyword = "" if function.returns == "void" else "return "
        methods += f"  @Override public {signature(verb, function)} {{ {keyword}{call}; }}\n"
    return f"final class {class_name(handle)}Calls implements Calls {{\n{methods}}}\n"


def calls(functions: list[Function], handles: list[str]) -> Iterator[tuple[str, str]]:
    verbs = {
        handle: {
            f.name.removeprefix(f"glmamp_{handle}_"): f for f in functions if f.name.startswith(f"glmamp_{handle}_")
        }
        for handle in handles
    }
    versions = defaultdict(list)
    for verb, function in itertools.chain.from_iterable(own.items() for own in verbs.values()):
        versions[verb].append(function)
    shared = {
        verb: alike[0]
        for verb, alike in versions.items()
        if len(alike) > 1 and len({tuple(kind for kind, _ in f.parameters) for f in alike}) == 1
    }
    yield "Calls", calls_interface(shared)
    for handle, own in verbs.items():
        yield f"{class_name(handle)}Calls", calls_class(handle, {verb: own[verb] for verb in shared if verb in own})


def tables(library: ctypes.CDLL, handles: list[str]) -> Iterator[tuple[str, str]]:
    choices: defaultdict[str, list[str]] = defaultdict(list)
    for handle in handles:
        options = list(read_table(library, f"{handle}_options"))
        results = list(read_table(library, f"{handle}_results"))
        yield f"{class_name(handle)}Options", options_interface(handle, options)
        yield f"{class_name(handle)}Results", results_interface(handle, results)
        for row in options:
            if row.type == "text":
                choices[row.name] += row.range.split("|")
    for option, listed in choices.items():
        yield class_name(option), choice_enum(option, listed)


def main(library: str, folder: Path) -> None:
    functions = read_functions((folder / "CApi.java").read_text())
    handles = [f.name[len("glmamp_") : -len("_get_number")] for f in functions if f.name.endswith("_get_number")]
    for name, source in itertools.chain(calls(functions, handles), tables(ctypes.CDLL(library), handles)):
        (folder / f"{name}.java").write_text(f"// Generated by generate.py.\npackage glmamp;\n\n{source}")
    constants = folder / "CApiConstants.java"  # SWIG has no setting to keep it out of the public interface
    constants.write_text(constants.read_text().replace("public interface", "interface"))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
