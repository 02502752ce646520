# A toolchain file for a bare Cortex-M4 with arm-none-eabi-gcc. Pass it as CMAKE_TOOLCHAIN_FILE.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR cortex-m4)
set(CMAKE_C_COMPILER arm-none-eabi-gcc)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

set(FSIMD_BACKENDS cortex_m4 CACHE STRING "Folders of backends/, best first")
set(FSIMD_FLOAT_ABI hard CACHE STRING "As the rest of the firmware: hard, softfp or soft")

set(CMAKE_C_FLAGS_INIT "-mthumb -mcpu=cortex-m4 -mfloat-abi=${FSIMD_FLOAT_ABI} -mfpu=fpv4-sp-d16 \
-ffreestanding -ffunction-sections -fdata-sections")
set(CMAKE_ASM_FLAGS_INIT "${CMAKE_C_FLAGS_INIT}")
# In place of CMake's -O3: the manual's sizes are for -O2.
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "Flags of the Release build")
