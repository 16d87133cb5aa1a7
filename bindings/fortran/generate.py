"""Writes the parts of the Fortran module that follow from glmamp.h. With --check, fails if they are out of date."""

import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent
HEADER = HERE.parent.parent / "include" / "glmamp.h"

KINDS = {
    "char": "character(kind=c_char)",
    "double": "real(c_double)",
    "float": "real(c_float)",
    "int": "integer(c_int)",
    "int32_t": "integer(c_int32_t)",
    "int64_t": "integer(c_int64_t)",
}
SCALAR_OUTPUTS = {"number", "ratio", "length"}
LENGTHS = {"length", "capacity", "columns", "rows", "models"}
# In a call with several models, these have a column for each.
PER_MODEL = {"coefficients", "predictions"}
# The library keeps these arrays, so glmamp.f90 wraps their functions by hand.
BORROWED = {"entries", "starts", "indices"}
# The calls that must end with an answer, or with more steps to take.
SOLVING = {"run", "step", "run_path", "minimize", "reach"}
PARENTS = {"design": "matrix_handle"}


class Parameter(NamedTuple):
    const: bool
    type: str
    pointer: bool
    name: str


class Function(NamedTuple):
    result: Parameter
    parameters: list[Parameter]


def parse_parameter(text: str) -> Parameter:
    match = re.fullmatch(r"\s*(const )?(\w+)(\*?)\s+(?:\(\*)?(\w+)\)?\s*", text)
    if match is None:
        raise ValueError(f"cannot parse the parameter {text!r}")
    const, kind, pointer, name = match.groups()
    return Parameter(bool(const), kind, bool(pointer), name)


def parse_functions(header: str, prefix: str) -> list[Function]:
    found = re.findall(rf"^{prefix} ([^;\n]*?)\(([^*(;][^(;]*)\);", header, re.MULTILINE)
    return [
        Function(parse_parameter(head), [parse_parameter(text) for text in listed.split(",") if text != "void"])
        for head, listed in found
    ]


def is_callback(parameter: Parameter) -> bool:
    return parameter.type.endswith("_callback")


def is_array(parameter: Parameter) -> bool:
    return parameter.pointer and parameter.type in KINDS and parameter.name not in SCALAR_OUTPUTS


def scalar_type(parameter: Parameter) -> str:
    if is_callback(parameter):
        return "type(c_funptr)"
    return "type(c_ptr)" if parameter.pointer else KINDS.get(parameter.type, KINDS["int"])


def c_declaration(parameter: Parameter) -> str:
    if not (parameter.pointer and parameter.type in KINDS):
        return f"{scalar_type(parameter)}, value :: {parameter.name}"
    attributes = "intent(in)" if parameter.const else "intent(out)"
    attributes += ", optional" * (parameter.name == "offset") + ", target" * (parameter.name in BORROWED)
    return f"{KINDS[parameter.type]}, {attributes} :: {parameter.name}{'(*)' * is_array(parameter)}"


def indent(lines: Iterable[str]) -> Iterator[str]:
    return (f"  {line}" if line else "" for line in lines)


def c_interface(function: Function) -> Iterator[str]:
    name = function.result.name
    keyword = "subroutine" if function.result.type == "void" else "function"
    yield f"{keyword} {name}({', '.join(p.name for p in function.parameters)}) bind(c)"
    yield "  import"
    yield from indent(map(c_declaration, function.parameters))
    if keyword == "function":
        yield f"  {scalar_type(function.result)} :: {name}"
    yield f"end {keyword}"


@dataclass
class Wrapper:
    """A type-bound procedure around a C function: its dummy arguments, and what it passes on."""

    dummies: list[str] = field(default_factory=list)
    declarations: list[str] = field(default_factory=list)
    preamble: list[str] = field(default_factory=list)
    arguments: list[str] = field(default_factory=list)
    matrices: set[str] = field(default_factory=set)

    def add(self, name: str, declaration: str, argument: str = "", shape: str = "") -> None:
        self.dummies.append(name)
        self.declarations.append(f"{declaration} :: {name}{shape}")
        self.arguments += [argument] if argument else []

    def take(self, previous: Parameter, parameter: Parameter) -> None:
        name, kind = parameter.name, KINDS.get(parameter.type, KINDS["int"])
        if is_array(previous) and previous.type != "char" and not parameter.pointer and name in LENGTHS:
            self.arguments.append(f"size({previous.name}{', 1' * (previous.name in self.matrices)}, kind=c_int64_t)")
            if name == "models":
                self.matrices = PER_MODEL
        elif parameter.type == "char":
            self.add(name, "character(*), intent(in)", f"c_string({name})")
        elif is_callback(parameter):
            self.add(name, f"procedure({parameter.type}), optional", f"c_{name}")
            self.declarations.append(f"type(c_funptr) :: c_{name}")
            self.preamble += [f"c_{name} = c_null_funptr", f"if (present({name})) c_{name} = c_funloc({name})"]
        elif parameter.type == "void":
            self.add(name, "type(c_ptr), intent(in), optional", f"or_null({name})")
        elif parameter.pointer and parameter.type not in KINDS:
            self.add(name, f"class({parameter.type}), intent(inout)", f"{name}%c_handle()")
        elif parameter.pointer:
            attributes = c_declaration(parameter).split(" :: ")[0]
            self.add(name, attributes, name, "(:, :)" if name in self.matrices else "(:)" * is_array(parameter))
        elif parameter.type == "int64_t":
            self.add(name, "integer, intent(in)", f"int({name}, c_int64_t)")
        else:
            self.add(name, f"{kind}, intent(in)", name)


def checker(verb: str) -> str:
    if verb == "set_ranks":
        return "check_ranks"
    return "check_setter" if verb.startswith(("set_", "unset", "refuse")) else "check"


def procedure(handle: str, verb: str, function: Function) -> Iterator[str]:
    wrapper = Wrapper()
    wrapper.add("self", f"class(glmamp_{handle}), intent(inout)", "self%c_handle()")
    for previous, parameter in pairwise(function.parameters):
        wrapper.take(previous, parameter)
    call = f"{function.result.name}({', '.join(wrapper.arguments)})"
    keyword, suffix = "subroutine", ""
    if verb == "create":
        wrapper, body = Wrapper(), [f"answer = {function.result.name}()"]
    elif function.result.type == "glmamp_status":
        body = [f"call self%{checker(verb)}({call}, stat)"]
        if verb in SOLVING:
            wrapper.add("outcome", "integer, intent(out), optional")
            body.append("call self%check_outcome(outcome, stat)")
        if "offset" in wrapper.dummies:
            body.insert(0, f"if (.not. self%check_offset(offset, size({wrapper.dummies[-1]}, 1), stat)) return")
        if wrapper.matrices:
            body.insert(0, "if (.not. self%check_models(intercepts, coefficients, predictions, stat)) return")
        wrapper.add("stat", "integer, intent(out), optional")
    else:
        body = [f"answer = {call}"]
    if function.result.type != "glmamp_status":
        keyword, suffix = "function", " result(answer)"
        wrapper.declarations.append(f"{scalar_type(function.result)} :: answer")
    yield f"{keyword} {handle}_{verb}({', '.join(wrapper.dummies)}){suffix}"
    yield from indent(wrapper.declarations + wrapper.preamble + body)
    yield f"end {keyword}"
    yield ""


def finalizer(handle: str) -> Iterator[str]:
    yield f"impure elemental subroutine {handle}_destroy(self)"
    yield f"  type(glmamp_{handle}), intent(inout) :: self"
    yield f"  call glmamp_{handle}_destroy(self%release())"
    yield "end subroutine"
    yield ""


def derived_type(handle: str, verbs: dict[str, Function]) -> Iterator[str]:
    yield f"type, public, extends({PARENTS.get(handle, 'glmamp_named_handle')}) :: glmamp_{handle}"
    yield "contains"
    for verb, function in verbs.items():
        # What returns a C pointer is for glmamp.f90, which converts it.
        attributes = ", private" * function.result.pointer + ", nopass" * (verb == "create")
        yield f"  procedure{attributes} :: {'c_' * function.result.pointer}{verb} => {handle}_{verb}"
    yield f"  final :: {handle}_destroy"
    yield "end type"
    yield ""


def c_layer(header: str, functions: list[Function]) -> Iterator[str]:
    for constants in re.findall(r"typedef enum \w+ \{([^}]*)", header):
        yield "enum, bind(c)"
        yield from indent(f"enumerator :: {constant}" for constant in re.findall(r"\w+ = \d+", constants))
        yield from ("end enum", "")
    for opening, listed in (("abstract interface", parse_functions(header, "typedef")), ("interface", functions)):
        yield opening
        for function in listed:
            yield from indent(c_interface(function))
        yield from ("end interface", "")


def continued(line: str) -> str:
    if len(line) <= 120:
        return line
    cut = line.rindex(", ", 0, 117) + 1
    return f"{line[:cut]} &\n{continued('       ' + line[cut:])}"


def generate() -> dict[str, str]:
    header = re.sub(r"/\*.*?\*/", "", HEADER.read_text(), flags=re.DOTALL)
    functions = parse_functions(header, "GLMAMP_API")
    if len(functions) != header.count("\nGLMAMP_API"):
        sys.exit("glmamp.h has a function that this script cannot parse")
    types: list[str] = []
    procedures: list[str] = []
    for handle in re.findall(r"typedef struct glmamp_(\w+)", header):
        prefix = f"glmamp_{handle}_"
        verbs = {
            f.result.name.removeprefix(prefix): f
            for f in functions
            if f.result.name.startswith(prefix)
            and f.result.type != "void"
            and not BORROWED.intersection(p.name for p in f.parameters)
        }
        types += derived_type(handle, verbs)
        procedures += [line for verb, f in verbs.items() for line in procedure(handle, verb, f)] + [*finalizer(handle)]
    parts = {"interfaces": c_layer(header, functions), "types": types, "procedures": procedures}
    notice = "! Generated from glmamp.h by generate.py, and included by glmamp.f90.\n"
    return {f"glmamp_{name}.inc": notice + "\n".join(map(continued, lines)) for name, lines in parts.items()}


def main(check: bool) -> None:
    for name, text in generate().items():
        path = HERE / "module" / name
        if not check:
            path.write_text(text)
        elif path.read_text() != text:
            sys.exit(f"{name} lags glmamp.h: run python3 bindings/fortran/generate.py")


if __name__ == "__main__":
    main("--check" in sys.argv[1:])
