//! Python.

mod frameworks;
mod layout;
mod literals;
mod mask;
mod mend;
mod notebook;
mod packaging;
mod pytest;
mod rules;
pub(crate) mod traces;

pub use self::pytest::PYTEST;
use crate::definition::data_file;
use crate::{Conventions, Definition, Host, SchemeDefinition, Signs};

const SCHEME_1: SchemeDefinition =
    SchemeDefinition::new("py1", &[data_file!("python/fingerprint-1.scm")], literals::read);

pub const PYTHON: Definition = Definition {
    name: "python",
    family: "python",
    extensions: &["py", "pyi", "pyw"],
    signs: Signs::run_by(&["python", "pypy", "uv"]),
    host: None,
    grammar: || tree_sitter_python::LANGUAGE.into(),
    mask: Some(mask::mask),
    mend: mend::mend,
    blank: &[],
    misplaced: Some(layout::misplaced),
    read_tags: None,
    coding_line: true,
    settings: data_file!("python/settings.toml"),
    extract: &[
        data_file!("python/extract.scm"),
        data_file!("python/extract-indirect.scm"),
        data_file!("python/frameworks/celery.scm"),
        data_file!("python/frameworks/pytest.scm"),
    ],
    schemes: &[SCHEME_1, SCHEME_1.with("py2", &[data_file!("python/fingerprint-2.scm")])],
    anatomy: data_file!("python/anatomy.scm"),
    edits: data_file!("python/edits.scm"),
    read_hidden: None,
    fields: data_file!("python/fields.scm"),
    prelude: &[data_file!("python/prelude.pyi")],
    shapes: &[data_file!("python/shapes.scm")],
    frameworks: frameworks::ALL,
    is_manifest: rules::is_manifest,
    rules: rules::for_workspace,
    conventions: Conventions {
        tests: &["test_*.py", "*_test.py", "tests.py", "conftest.py"],
        generated: &["*_pb2.py", "*_pb2.pyi", "*_pb2_grpc.py"],
        excluded: &[
            "site-packages/",
            "__pycache__/",
            ".venv/",
            ".tox/",
            ".nox/",
            ".mypy_cache/",
            ".ipynb_checkpoints/",
        ],
        environment_marker: Some("pyvenv.cfg"),
        packaging: Some(packaging::PACKAGING),
        is_special_method: |name| name.starts_with("__") && name.ends_with("__"),
        hides_later_mixins: frameworks::is_view,
        inert_bases: &["object", "ABC", "Generic", "Protocol", "Exception", "Enum", "NamedTuple"],
        folder_set_up: Some("conftest.py"),
        package_file: Some("__init__.py"),
        set_up_names: &[
            "setUp",
            "tearDown",
            "asyncSetUp",
            "asyncTearDown",
            "setUpClass",
            "tearDownClass",
            "setUpTestData",
            "setup_class",
            "teardown_class",
            "setup_method",
            "teardown_method",
        ],
        file_set_up_names: &[
            "setUpModule",
            "tearDownModule",
            "setup_module",
            "teardown_module",
            "setup_function",
            "teardown_function",
        ],
        plain_hints: Some(
            "None Any object bool int float str bytes list dict set tuple type Optional Union List \
             Dict Set FrozenSet Tuple Type Text Callable Iterable Iterator Generator Sequence Mapping \
             Collection Awaitable Coroutine Literal Final Self NoReturn",
        ),
        ..Conventions::USUAL
    },
    preprocess: None,
};

pub const NOTEBOOK: Definition = Definition {
    name: "notebook",
    extensions: &["ipynb"],
    signs: Signs::NONE,
    host: Some(Host::new(notebook::transcribe)),
    coding_line: false,
    ..PYTHON
};
