//! Tells this machine's own disks from those that it reaches over a network, and finds one in memory.

use std::path::Path;

/// Whether `path`, which need not exist yet, is on a disk that other machines may have open.
pub fn is_shared(path: &Path) -> bool {
    path.ancestors().find_map(is_on_network).unwrap_or(false)
}

/// A folder in memory for temporary files, with the bytes that it can spare. None if the user has
/// said where those go.
#[cfg(target_os = "linux")]
pub fn in_memory() -> Option<(&'static Path, usize)> {
    const MOST_BYTES: usize = 256 << 20;
    let folder = Path::new("/dev/shm");
    let disk =
        nix::sys::statvfs::statvfs(folder).ok().filter(|_| std::env::var_os("TMPDIR").is_none())?;
    let free = (disk.blocks_available() as usize).saturating_mul(disk.fragment_size() as usize);
    Some((folder, MOST_BYTES.min(free / 4)))
}

#[cfg(not(target_os = "linux"))]
pub fn in_memory() -> Option<(&'static Path, usize)> {
    None
}

/// A mapped drive's real path names its server.
#[cfg(windows)]
fn is_on_network(path: &Path) -> Option<bool> {
    Some(super::paths::real(path).ok()?.to_string_lossy().starts_with(r"\\"))
}

#[cfg(target_os = "macos")]
fn is_on_network(path: &Path) -> Option<bool> {
    let flags = nix::sys::statfs::statfs(path).ok()?.flags();
    Some(!flags.contains(nix::mount::MntFlags::MNT_LOCAL))
}

#[cfg(target_os = "linux")]
fn is_on_network(path: &Path) -> Option<bool> {
    const KINDS: [u32; 14] = [
        0x0000_6969, // NFS
        0x0000_517B, // SMB
        0xFF53_4D42, // CIFS
        0xFE53_4D42, // SMB2
        0x0102_1997, // 9P, as are Windows drives under WSL
        0x6573_5546, // FUSE, as are sshfs and the folders that a virtual machine shares
        0x786F_4256, // VirtualBox
        0x00C3_6400, // Ceph
        0x5346_414F, // OpenAFS
        0x6B41_4653, // kAFS
        0x0BD0_0BD0, // Lustre
        0x4750_4653, // GPFS
        0x1983_0326, // BeeGFS
        0x0116_1970, // GFS2
    ];
    let kind = nix::sys::statfs::statfs(path).ok()?.filesystem_type().0;
    Some(KINDS.contains(&(kind as u32)))
}

#[cfg(not(any(windows, target_os = "macos", target_os = "linux")))]
fn is_on_network(_: &Path) -> Option<bool> {
    None
}
