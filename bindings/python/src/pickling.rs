//! States as bytes. A class's `__reduce__` names its class method `_load`, which takes them.

use pyo3::PyTypeInfo;
use pyo3::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::arguments::invalid;

pub type Reduced<'py> = (Bound<'py, PyAny>, (Vec<u8>,));

pub fn reduce<'py, Class: PyTypeInfo>(
    py: Python<'py>,
    state: &impl Serialize,
) -> PyResult<Reduced<'py>> {
    Ok((py.get_type::<Class>().getattr("_load")?, (store(state)?,)))
}

pub fn store(state: &impl Serialize) -> PyResult<Vec<u8>> {
    postcard::to_stdvec(state).map_err(invalid)
}

pub fn load<T: DeserializeOwned>(bytes: &[u8]) -> PyResult<T> {
    let damaged =
        |why| invalid(format_args!("the state is damaged, or from another version: {why}"));
    postcard::from_bytes(bytes).map_err(damaged)
}
