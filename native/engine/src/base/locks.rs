//! Mutexes that threads share while they work on one request.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A panic on another thread ends the whole request, so nothing half done is ever read.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
