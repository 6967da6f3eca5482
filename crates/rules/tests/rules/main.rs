mod docs;
mod faults;
mod hostile;
mod saved_forms;
