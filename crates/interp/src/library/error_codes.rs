//! Linux's values for `errno`.

pub(super) const EPERM: u128 = 1;
pub(super) const ESRCH: u128 = 3;
pub(super) const EAGAIN: u128 = 11;
pub(super) const ENOMEM: u128 = 12;
pub(super) const EBUSY: u128 = 16;
pub(super) const EINVAL: u128 = 22;
pub(super) const ERANGE: u128 = 34;
pub(super) const EDEADLK: u128 = 35;
pub(super) const ENOSYS: u128 = 38;
pub(super) const ETIMEDOUT: u128 = 110;
