//! NumPy arrays in and out, and long work that other threads and Ctrl-C can get past.

use std::ops::Range;
use std::time::{Duration, Instant};

use numpy::{
    Element, PyArray1, PyArrayDyn, PyArrayMethods, PyReadonlyArrayDyn, PyUntypedArray,
    PyUntypedArrayMethods,
};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::arguments::invalid;

/// How many items are done between two looks at the clock.
pub const PART: usize = 256;
const TIME_BETWEEN_SIGNAL_CHECKS: Duration = Duration::from_millis(50);

pub type Array<'py, T> = Bound<'py, PyArrayDyn<T>>;

/// Borrows an array of two dimensions. It is never converted, since that would be a hidden copy.
pub fn table<'py, T: Element>(
    array: &Bound<'py, PyAny>,
    columns: Option<usize>,
) -> PyResult<PyReadonlyArrayDyn<'py, T>> {
    let wanted = numpy::dtype::<T>(array.py());
    let Ok(typed) = array.cast::<PyArrayDyn<T>>() else {
        let found = match array.cast::<PyUntypedArray>() {
            Ok(array) => array.dtype().to_string(),
            Err(_) => array.get_type().name()?.to_string(),
        };
        return Err(PyTypeError::new_err(format!(
            "expected a NumPy array of {wanted}, not {found}"
        )));
    };
    if typed.ndim() != 2 || columns.is_some_and(|columns| typed.shape()[1] != columns) {
        let (columns, found) =
            (columns.map_or("m".into(), |it| it.to_string()), array.getattr("shape")?);
        return Err(invalid(format_args!("expected the shape (n, {columns}), not {found}")));
    }
    if !typed.is_c_contiguous() {
        return Err(invalid(
            "the array's rows must follow each other; use numpy.ascontiguousarray",
        ));
    }
    Ok(typed.try_readonly()?)
}

/// Hands values over to NumPy, without a copy.
pub fn array<'py, T: Element>(
    py: Python<'py>,
    values: Vec<T>,
    shape: &[usize],
) -> PyResult<Array<'py, T>> {
    PyArray1::from_vec(py, values).reshape(shape)
}

/// Calls `work` with ranges of up to `part` items until `count` are done, without the GIL.
pub fn in_parts(
    py: Python,
    count: usize,
    part: usize,
    mut work: impl FnMut(Range<usize>) -> PyResult<()> + Send,
) -> PyResult<()> {
    let mut done = 0;
    while done < count {
        py.detach(|| -> PyResult<()> {
            let start = Instant::now();
            while done < count && start.elapsed() < TIME_BETWEEN_SIGNAL_CHECKS {
                let end = count.min(done + part);
                work(done..end)?;
                done = end;
            }
            Ok(())
        })?;
        py.check_signals()?;
    }
    Ok(())
}

/// Answers an array whose rows are two vectors each, in parts of up to [`PART`] rows. `check` sees
/// every row first.
pub fn answer_rows<'py, Query, const OUT: usize>(
    rows: &Bound<'py, PyAny>,
    check: impl Fn([f32; 2], [f32; 2]) -> PyResult<Query> + Sync,
    answer: impl Fn(&[Query], &mut [[f32; OUT]]) + Sync,
) -> PyResult<Array<'py, f32>> {
    let (py, table) = (rows.py(), table::<f32>(rows, Some(4))?);
    let (rows, _) = table.as_slice()?.as_chunks::<4>();
    let mut answers = vec![[0.0; OUT]; rows.len()];
    in_parts(py, rows.len(), PART, |part| {
        let mut queries = Vec::with_capacity(PART);
        for (index, &[a, b, c, d]) in part.clone().zip(&rows[part.clone()]) {
            let in_row = |error: PyErr| {
                Python::attach(|py| invalid(format_args!("row {index}: {}", error.value(py))))
            };
            queries.push(check([a, b], [c, d]).map_err(in_row)?);
        }
        answer(&queries, &mut answers[part]);
        Ok(())
    })?;
    array(py, answers.into_flattened(), &[rows.len(), OUT])
}
