#pragma once
header
