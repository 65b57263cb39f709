//! Finding the cards, and loading and launching the kernels. All unsafe calls to CUDA are here.
#![allow(unsafe_code)]

use std::collections::BTreeMap;
use std::ffi::{CStr, c_void};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use cudarc::driver::sys::{self, CUdevice_attribute, CUfunction_attribute, CUresult};
use cudarc::driver::{CudaContext, CudaSlice, CudaStream, DeviceRepr, DriverError, result};

use super::GpuError;
use super::error::describe;
use super::limits::{Hardware, Limits};

const PTX: &str = concat!(include_str!("cuda/kernels.ptx"), "\0");
/// What the PTX is made for: CUDA 12.0, and Turing.
const OLDEST_DRIVER: i32 = 12_000;
const OLDEST_CARD: (i32, i32) = (7, 5);

#[derive(Clone, Copy)]
pub(super) enum Kernel {
    CountPairs,
    Join,
}

/// A card with the kernels loaded.
pub(super) struct Card {
    pub context: Arc<CudaContext>,
    pub limits: Limits,
    module: sys::CUmodule,
    kernels: [sys::CUfunction; 2],
}

// SAFETY: the driver's handles may be used from any thread on which their context is current.
unsafe impl Send for Card {}
// SAFETY: as above, and they never change.
unsafe impl Sync for Card {}

/// The numbers of the cards that can run the kernels. There is at least one.
pub(super) fn usable() -> Result<Vec<usize>, GpuError> {
    // SAFETY: this loads the driver, whose initialisers ask nothing of the caller.
    if !unsafe { sys::is_culib_present() } {
        return Err(GpuError::NoDriver);
    }
    let failed = |error: DriverError| match error.0 {
        CUresult::CUDA_ERROR_NO_DEVICE => GpuError::NoCard,
        CUresult::CUDA_ERROR_STUB_LIBRARY => GpuError::NoDriver,
        _ => GpuError::Start(describe(error)),
    };
    let mut version = 0;
    // SAFETY: it writes one integer, and needs no initialisation.
    unsafe { sys::cuDriverGetVersion(&raw mut version) }.result().map_err(failed)?;
    if version < OLDEST_DRIVER {
        return Err(GpuError::OldDriver(version / 1000, version % 1000 / 10));
    }
    let (mut usable, mut refusal) = (Vec::new(), GpuError::NoCard);
    for card in 0..CudaContext::device_count().map_err(failed)? {
        let device = result::device::get(card).map_err(failed)?;
        // SAFETY: the driver gave this device.
        let ask = |what| unsafe { result::device::get_attribute(device, what) }.map_err(failed);
        let major = ask(CUdevice_attribute::CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)?;
        let minor = ask(CUdevice_attribute::CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR)?;
        if (major, minor) >= OLDEST_CARD {
            usable.push(card as usize);
        } else {
            refusal = GpuError::OldCard(major, minor);
        }
    }
    if usable.is_empty() { Err(refusal) } else { Ok(usable) }
}

impl Card {
    /// Opening a card is slow, so all who use it at one time share it.
    pub fn open(number: usize) -> Result<Arc<Self>, DriverError> {
        static OPEN: Mutex<BTreeMap<usize, Weak<Card>>> = Mutex::new(BTreeMap::new());
        let mut open = OPEN.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(card) = open.get(&number).and_then(Weak::upgrade) {
            return Ok(card);
        }
        let card = Arc::new(Self::new(number)?);
        open.insert(number, Arc::downgrade(&card));
        Ok(card)
    }

    fn new(number: usize) -> Result<Self, DriverError> {
        let context = CudaContext::new(number)?;
        // SAFETY: each buffer is used by the one stream that it was allocated on.
        unsafe { context.disable_event_tracking() };
        let shared_bytes = context
            .attribute(CUdevice_attribute::CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN)?;
        // SAFETY: the text ends in a zero byte, and the context is current.
        let module = unsafe { result::module::load_data(PTX.as_ptr().cast()) }?;
        // SAFETY: the module is loaded.
        let kernel = |name: &CStr| unsafe { result::module::get_function(module, name.into()) };
        let kernels = [kernel(c"count_pairs")?, kernel(c"join")?];
        let most = CUfunction_attribute::CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES;
        // SAFETY: the kernel is loaded.
        unsafe { result::function::set_function_attribute(kernels[0], most, shared_bytes) }?;
        Ok(Self { limits: Limits::of(hardware(&context)?), context, module, kernels })
    }

    /// Starts the kernel on these addresses.
    ///
    /// # Safety
    /// They must be the kernel's four arguments, in buffers of this stream, and every offset that
    /// the first one holds for the grid's rows must lie inside the others.
    pub unsafe fn launch(
        &self,
        stream: &CudaStream,
        kernel: Kernel,
        (across, down, threads): (u32, usize, u32),
        shared_bytes: usize,
        mut addresses: [sys::CUdeviceptr; 4],
    ) -> Result<(), DriverError> {
        self.context.bind_to_thread()?;
        let mut arguments = addresses.each_mut().map(|a| std::ptr::from_mut(a).cast::<c_void>());
        let (kernel, stream) = (self.kernels[kernel as usize], stream.cu_stream());
        let (grid, block) = ((across, down as u32, 1), (threads, 1, 1));
        // SAFETY: the caller vouches for the arguments.
        unsafe {
            result::launch_kernel(kernel, grid, block, shared_bytes as u32, stream, &mut arguments)
        }
    }
}

fn hardware(context: &CudaContext) -> Result<Hardware, DriverError> {
    use CUdevice_attribute::*;
    let ask = |what| context.attribute(what).map(|value| value as usize);
    Ok(Hardware {
        multiprocessors: ask(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT)?,
        shared_bytes: ask(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR)?,
        reserved_bytes: ask(CU_DEVICE_ATTRIBUTE_RESERVED_SHARED_MEMORY_PER_BLOCK)?,
        has_watchdog: ask(CU_DEVICE_ATTRIBUTE_KERNEL_EXEC_TIMEOUT)? != 0,
    })
}

/// A buffer whose contents are left as they are, since clearing gigabytes takes time.
pub(super) fn allocate<T: DeviceRepr>(
    stream: &Arc<CudaStream>,
    len: usize,
) -> Result<CudaSlice<T>, DriverError> {
    // SAFETY: the buffers hold plain integers, and a stream writes each part before it is read.
    unsafe { stream.alloc(len.max(1)) }
}

impl Drop for Card {
    fn drop(&mut self) {
        // Every value has been read by now, so a failure here changes nothing.
        if self.context.synchronize().is_ok() {
            // SAFETY: the kernels have finished, and nothing can launch them again.
            let _ = unsafe { result::module::unload(self.module) };
        }
    }
}
